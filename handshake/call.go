package handshake

import "github.com/bufplace/bufplace/ir"

// statedForCall returns the latency on a call, or else that on the function that it calls.
func statedForCall(p *parsed, function *ir.Op) (*Impl, error) {
	if p.op.Attr("latency").IsValid() || function.Parent == nil {
		return statedImpl(p.op)
	}
	callee := p.word
	if p.op.Generic {
		callee = p.op.Attr("module").String()
		callee = callee[min(1, len(callee)):]
	}
	for _, region := range function.Parent.Regions {
		for op := range region.Ops() {
			if op.Name == funcName && op.Symbol() == callee {
				return statedImpl(op)
			}
		}
	}
	return nil, nil
}
