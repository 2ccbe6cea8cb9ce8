// A loop passes x through two ifs in a row. Its CFDFCs take both arms, or neither.
handshake.func @two_ifs(%x: !handshake.channel<i32>, %start: !handshake.control<>) -> (!handshake.channel<i32>, !handshake.control<>) {
  %c0 = br %start {handshake.bb = 0 : ui32, handshake.name = "br0"} : <>
  %x0 = br %x {handshake.bb = 0 : ui32, handshake.name = "br1"} : <i32>
  %c1, %i1 = control_merge [%c0, %c5t] {handshake.bb = 1 : ui32, handshake.name = "control_merge0"} : [<>, <>] to <>, <i1>
  %x1 = mux %i1 [%x0, %x5t] {handshake.bb = 1 : ui32, handshake.name = "mux0"} : <i1>, [<i32>, <i32>] to <i32>
  %s1 = source {handshake.bb = 1 : ui32, handshake.name = "source0"} : <>
  %k1 = constant %s1 {handshake.bb = 1 : ui32, handshake.name = "constant0", value = false} : <>, <i1>
  %b1:2 = fork [2] %k1 {handshake.bb = 1 : ui32, handshake.name = "fork0"} : <i1>
  %c1t, %c1f = cond_br %b1#0, %c1 {handshake.bb = 1 : ui32, handshake.name = "cond_br0"} : <i1>, <>
  %x1t, %x1f = cond_br %b1#1, %x1 {handshake.bb = 1 : ui32, handshake.name = "cond_br1"} : <i1>, <i32>
  %c2 = br %c1t {handshake.bb = 2 : ui32, handshake.name = "br2"} : <>
  %x2 = br %x1t {handshake.bb = 2 : ui32, handshake.name = "br3"} : <i32>
  %c3, %i3 = control_merge [%c1f, %c2] {handshake.bb = 3 : ui32, handshake.name = "control_merge1"} : [<>, <>] to <>, <i1>
  %x3 = mux %i3 [%x1f, %x2] {handshake.bb = 3 : ui32, handshake.name = "mux1"} : <i1>, [<i32>, <i32>] to <i32>
  %s3 = source {handshake.bb = 3 : ui32, handshake.name = "source1"} : <>
  %k3 = constant %s3 {handshake.bb = 3 : ui32, handshake.name = "constant1", value = false} : <>, <i1>
  %b3:2 = fork [2] %k3 {handshake.bb = 3 : ui32, handshake.name = "fork1"} : <i1>
  %c3t, %c3f = cond_br %b3#0, %c3 {handshake.bb = 3 : ui32, handshake.name = "cond_br2"} : <i1>, <>
  %x3t, %x3f = cond_br %b3#1, %x3 {handshake.bb = 3 : ui32, handshake.name = "cond_br3"} : <i1>, <i32>
  %c4 = br %c3t {handshake.bb = 4 : ui32, handshake.name = "br4"} : <>
  %x4 = br %x3t {handshake.bb = 4 : ui32, handshake.name = "br5"} : <i32>
  %c5, %i5 = control_merge [%c3f, %c4] {handshake.bb = 5 : ui32, handshake.name = "control_merge2"} : [<>, <>] to <>, <i1>
  %x5 = mux %i5 [%x3f, %x4] {handshake.bb = 5 : ui32, handshake.name = "mux2"} : <i1>, [<i32>, <i32>] to <i32>
  %s5 = source {handshake.bb = 5 : ui32, handshake.name = "source2"} : <>
  %k5 = constant %s5 {handshake.bb = 5 : ui32, handshake.name = "constant2", value = false} : <>, <i1>
  %b5:2 = fork [2] %k5 {handshake.bb = 5 : ui32, handshake.name = "fork2"} : <i1>
  %c5t, %c5f = cond_br %b5#0, %c5 {handshake.bb = 5 : ui32, handshake.name = "cond_br4"} : <i1>, <>
  %x5t, %x5f = cond_br %b5#1, %x5 {handshake.bb = 5 : ui32, handshake.name = "cond_br5"} : <i1>, <i32>
  %c6 = br %c5f {handshake.bb = 6 : ui32, handshake.name = "br6"} : <>
  %x6 = br %x5f {handshake.bb = 6 : ui32, handshake.name = "br7"} : <i32>
  end {handshake.bb = 6 : ui32, handshake.name = "end0"} %x6, %c6 : <i32>, <>
}
