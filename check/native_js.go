package check

var native []Checker
