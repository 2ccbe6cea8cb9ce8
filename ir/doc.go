// Package ir reads MLIR text, edits it, and prints what it did not change exactly as it came in.
//
// It knows no dialect, and verifies none. Of an operation in custom form it finds the results, the
// operands, the attribute dictionary and the regions; whoever knows the dialect reads the rest with
// [Op.Syntax]. In the same way, [Attr.Body] and [Type.Body] open up a dialect's attributes and types.
//
// Start with [Parse], walk [File.All], edit with [Op.SetAttr], and print with [File.Bytes].
// Every exported field is read-only: edit through the methods.
// A File that nobody is editing may be read from many goroutines.
package ir

// Input beyond these limits is refused.
const (
	// MaxSize bounds a file in bytes, and also the text that its aliases expand to.
	MaxSize = 256 << 20
	// MaxDepth bounds the nesting of regions, attributes, types and brackets, through aliases too.
	MaxDepth = 200
	// maxItems bounds a file's operations, regions, values, operands and attributes together, and so its memory.
	maxItems = 2 << 20
	// maxDigits bounds a number, whose conversion takes quadratic time.
	maxDigits = 4096
	// maxWidth is MLIR's own bound on an integer type.
	maxWidth = 1<<24 - 1
)
