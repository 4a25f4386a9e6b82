package lines

import (
	"bufio"
	"errors"
	"io"
)

// Read appends the next line of r to buffer. A line of more than longest bytes is
// read to its end, but only its start is kept, and whole is false. The error is
// io.EOF only when there is no line left.
func Read(r *bufio.Reader, buffer []byte, longest int) (line []byte, whole bool, err error) {
	for whole = true; ; {
		piece, err := r.ReadSlice('\n')
		if whole = whole && len(buffer)+len(piece) <= longest; whole {
			buffer = append(buffer, piece...)
		}
		if errors.Is(err, io.EOF) && (len(buffer) > 0 || !whole) {
			err = nil
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return buffer, whole, err
		}
	}
}
