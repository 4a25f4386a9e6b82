package testtree

// Block returns a reply of one SEARCH/REPLACE block. old and fresh have no last line ending.
func Block(name, old, fresh string) string {
	return name + "\n<<<<<<< SEARCH\n" + old + "\n=======\n" + fresh + "\n>>>>>>> REPLACE\n"
}
