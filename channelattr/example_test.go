package channelattr_test

import (
	"fmt"
	"log"

	"github.com/bufplace/bufplace/channelattr"
	"github.com/bufplace/bufplace/ir"
)

func ExampleNamed() {
	f, err := ir.Parse("square.mlir", []byte(`%x = handshake.source : <i8>
%y = handshake.muli %x, %x : <i8>`))
	if err != nil {
		log.Fatal(err)
	}
	left := channelattr.Channel{Consumer: f.Ops[1], Operand: 0}
	right := channelattr.Channel{Consumer: f.Ops[1], Operand: 1}

	note := channelattr.Named("my.note")
	if err := note.Set(right, ir.String("late")); err != nil {
		log.Fatal(err)
	}
	_, onLeft, err := note.Get(left)
	fmt.Println(onLeft, err)
	fmt.Println(string(f.Bytes()))
	// Output:
	// false <nil>
	// %x = handshake.source : <i8>
	// %y = handshake.muli %x, %x {my.note = {"1" = "late"}} : <i8>
}

func ExampleTyped() {
	f, err := ir.Parse("sink.mlir", []byte(`%x = handshake.source : <>
handshake.sink %x {my.weight = {"0" = 3}} : <>`))
	if err != nil {
		log.Fatal(err)
	}
	weight := channelattr.Typed("my.weight",
		func(a ir.Attr) (int64, error) {
			n, ok := a.Int()
			if !ok {
				return 0, ir.Errorf(a.Pos(), "a weight must be an integer")
			}
			return n, nil
		},
		func(n int64) (ir.Attr, error) { return ir.ParseAttr(fmt.Sprint(n)) })

	fmt.Println(weight.Get(channelattr.Channel{Consumer: f.Ops[1]}))
	// Output: 3 true <nil>
}

func ExampleChannelBufProps() {
	f, err := ir.Parse("sink.mlir", []byte(`%x = handshake.source : <>
handshake.sink %x : <>`))
	if err != nil {
		log.Fatal(err)
	}
	props := channelattr.Unconstrained()
	props.Opaque = channelattr.Range{Min: 1, Max: 1}
	if err := channelattr.BufProps.Set(channelattr.Channel{Consumer: f.Ops[1]}, props); err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Ops[1].Attr("handshake.bufProps"))
	// Output: #handshake<bufProps{"0": [0,inf], [1,1], 0, 0.000000e+00, 0.000000e+00, 0.000000e+00}>
}
