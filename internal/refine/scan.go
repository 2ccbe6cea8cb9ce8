package refine

import (
	"runtime"
	"slices"

	"github.com/bufplace/bufplace/internal/parallel"
)

// scan is a list of candidates, each of which may depend on those accepted before it.
type scan struct {
	length int
	// propose may depend on nothing but i and what accept changes. A candidate without choices is skipped.
	propose func(i int) candidate
	// accept gets each candidate that is legal and within its limit.
	accept func(i int, p point)
	// until, unless it is 0, is the work at which to stop.
	until float64
}

type attempt struct {
	candidate
	index   int
	outcome outcome
	work    float64
}

// scan tries the candidates in turn, and measures ahead on spare cores. All that was measured beyond
// an accepted one is thrown away and not counted, so that the outcome is that of one core.
func (s *search) scan(list scan) {
	for next := 0; next < list.length && !s.stopped(); {
		batch := s.measureAhead(list, next)
		if len(batch) == 0 {
			s.work += s.moveWork * float64(list.length-next)
			return
		}
		for _, a := range batch {
			if s.stopped() || list.until > 0 && s.work >= list.until {
				return
			}
			s.work += a.work + s.moveWork*float64(a.index+1-next)
			next = a.index + 1
			if p, ok := s.record(a); ok {
				list.accept(a.index, p)
				break
			}
		}
	}
}

func (s *search) measureAhead(list scan, from int) []attempt {
	var batch []attempt
	for i, width := from, min(runtime.GOMAXPROCS(0), lookAhead); i < list.length && len(batch) < width; i++ {
		c := list.propose(i)
		// A repeat must find the first one's outcome known, as it would on one core.
		if slices.ContainsFunc(batch, func(a attempt) bool { return slices.Equal(a.choices, c.choices) }) {
			break
		}
		if c.choices != nil {
			batch = append(batch, attempt{candidate: c, index: i})
		}
	}
	s.failure = parallel.Each(len(batch), func(i int) error {
		batch[i].outcome, batch[i].work = s.measure(batch[i].candidate)
		return nil
	})
	return batch
}

// record remembers an attempt, and reports whether it is legal and within its limit.
func (s *search) record(a attempt) (p point, ok bool) {
	s.known[a.choices.fingerprint()] = a.outcome
	if !a.outcome.finished {
		return p, false
	}
	p = point{a.choices, a.outcome.cycles, s.area(a.choices)}
	if p.cycles <= s.start.cycles && s.cost(p) < s.cost(s.best) && (s.maxArea == 0 || p.area <= s.maxArea) {
		s.best, s.improved = p, true
	}
	return p, p.cycles <= a.limit
}

// try measures one placement, and reports whether it is legal and within the limit.
func (s *search) try(c choices, limit int64) (p point, ok bool) {
	s.scan(scan{
		length:  1,
		propose: func(int) candidate { return candidate{c, limit} },
		accept:  func(_ int, measured point) { p, ok = measured, true },
	})
	return p, ok
}
