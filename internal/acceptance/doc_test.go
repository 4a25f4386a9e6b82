// Package acceptance tests the library from outside, as a program that imports it would.
package acceptance
