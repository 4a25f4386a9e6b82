//go:build !unix

package scratch

// watch does nothing here, so a killed process's folder waits for [Sweep].
func watch(string) (dismiss func()) { return func() {} }
