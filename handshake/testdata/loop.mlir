handshake.func @loop(%n: !handshake.channel<i8>, %start: !handshake.control<>) -> (!handshake.channel<i8>, !handshake.control<>) {
  %first = br %n {handshake.bb = 0 : ui32, handshake.name = "br0"} : <i8>
  %x = merge %first, %again {handshake.bb = 1 : ui32, handshake.name = "merge0"} : <i8>
  %tick = source {handshake.bb = 1 : ui32, handshake.name = "source0"} : <>
  %three = constant %tick {handshake.bb = 1 : ui32, handshake.name = "constant0", value = -3 : i8} : <>, <i8>
  %y = muli %x, %three {handshake.bb = 1 : ui32, handshake.name = "muli0"} : <i8>
  %z:3 = fork [3] %y {handshake.bb = 1 : ui32, handshake.name = "fork0"} : <i8>
  %go = cmpi ult, %z#0, %z#1 {handshake.bb = 1 : ui32, handshake.name = "cmpi0"} : <i8>
  %again, %out = cond_br %go, %z#2 {handshake.bb = 1 : ui32, handshake.name = "cond_br0"} : <i1>, <i8>
  end {handshake.bb = 2 : ui32, handshake.name = "end0"} %out, %start : <i8>, <>
}
