// In each round, x becomes y and y becomes 3x. So one cycle through the multiplier holds two tokens.
handshake.func @swap(%x: !handshake.channel<i32>, %y: !handshake.channel<i32>, %start: !handshake.control<>) -> (!handshake.channel<i32>, !handshake.control<>) {
  %c0 = br %start {handshake.bb = 0 : ui32, handshake.name = "br0"} : <>
  %x0 = br %x {handshake.bb = 0 : ui32, handshake.name = "br1"} : <i32>
  %y0 = br %y {handshake.bb = 0 : ui32, handshake.name = "br2"} : <i32>
  %c1, %i = control_merge [%c0, %c1t] {handshake.bb = 1 : ui32, handshake.name = "control_merge0"} : [<>, <>] to <>, <i1>
  %i1:2 = fork [2] %i {handshake.bb = 1 : ui32, handshake.name = "fork0"} : <i1>
  %x1 = mux %i1#0 [%x0, %x1t] {handshake.bb = 1 : ui32, handshake.name = "mux0"} : <i1>, [<i32>, <i32>] to <i32>
  %y1 = mux %i1#1 [%y0, %y1t] {handshake.bb = 1 : ui32, handshake.name = "mux1"} : <i1>, [<i32>, <i32>] to <i32>
  %s = source {handshake.bb = 1 : ui32, handshake.name = "source0"} : <>
  %three = constant %s {handshake.bb = 1 : ui32, handshake.name = "constant0", value = 3 : i32} : <>, <i32>
  %product = muli %x1, %three {handshake.bb = 1 : ui32, handshake.name = "muli0"} : <i32>
  %s1 = source {handshake.bb = 1 : ui32, handshake.name = "source1"} : <>
  %k1 = constant %s1 {handshake.bb = 1 : ui32, handshake.name = "constant1", value = false} : <>, <i1>
  %b1:3 = fork [3] %k1 {handshake.bb = 1 : ui32, handshake.name = "fork1"} : <i1>
  %c1t, %c1f = cond_br %b1#0, %c1 {handshake.bb = 1 : ui32, handshake.name = "cond_br0"} : <i1>, <>
  %x1t, %x1f = cond_br %b1#1, %y1 {handshake.bb = 1 : ui32, handshake.name = "cond_br1"} : <i1>, <i32>
  %y1t, %y1f = cond_br %b1#2, %product {handshake.bb = 1 : ui32, handshake.name = "cond_br2"} : <i1>, <i32>
  sink %y1f {handshake.name = "sink0"} : <i32>
  %c2 = br %c1f {handshake.bb = 2 : ui32, handshake.name = "br3"} : <>
  %x2 = br %x1f {handshake.bb = 2 : ui32, handshake.name = "br4"} : <i32>
  end {handshake.bb = 2 : ui32, handshake.name = "end0"} %x2, %c2 : <i32>, <>
}
