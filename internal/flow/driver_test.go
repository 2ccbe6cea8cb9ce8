package flow

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/testkit/sample"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/sim"
	"github.com/bufplace/bufplace/timing"
)

// firRun is ready for its first pass, with the built-in placer.
func firRun(t *testing.T, goal model.Goal, log *bytes.Buffer) *run {
	t.Helper()
	fir := sample.Named(t, "fir256")
	s, err := setUp(t.Context(), &Problem{
		Spec:     model.Spec{Circuit: fir.Circuit, Part: fpga.Default(), Period: 4 * fpga.Nanosecond},
		Goal:     goal,
		Profile:  fir.Profile,
		Effort:   milp.Fast,
		Progress: func(milp.Progress) {},
		Logger:   slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	})
	if err != nil {
		t.Fatal(err)
	}
	return newRun(s)
}

func proposing(design func(stage) proposal) pass {
	return pass{
		name:    "spoiling",
		wanted:  func(stage) bool { return true },
		propose: func(s stage, _ context.Context) (proposal, error) { return design(s), nil },
	}
}

func unbuffered(s stage) proposal {
	return proposal{Design: handshake.Design{Placement: s.Circuit.Placement()}}
}

// padded proposes the incumbent with a hundred more slots.
func padded(s stage) proposal {
	p := slices.Clone(s.incumbent.Placement)
	id := slices.IndexFunc(p, func(chain handshake.Chain) bool { return len(chain) > 0 })
	p[id] = append(slices.Clone(p[id]), handshake.Buffer{Type: handshake.FIFOBreakNone, Slots: 100, Added: true})
	return proposal{Design: handshake.Design{Placement: p}}
}

func TestAnIllegalFirstDesignIsOurFault(t *testing.T) {
	err := firRun(t, model.Goal{}, new(bytes.Buffer)).apply(t.Context(), []pass{proposing(unbuffered)})
	if err == nil || isRefusal(err) || !strings.Contains(err.Error(), "failed its check after spoiling") {
		t.Errorf("got %v", err)
	}
}

func TestARejectedProposalLeavesTheIncumbent(t *testing.T) {
	for reason, design := range map[string]func(stage) proposal{"loop": unbuffered, "budget of area": padded} {
		r := firRun(t, model.Goal{MaxArea: 200}, new(bytes.Buffer))
		if err := r.apply(t.Context(), []pass{passes[0], proposing(design)}); err != nil {
			t.Fatal(err)
		}
		if len(r.notes) != 1 || !strings.Contains(r.notes[0].Message, reason) {
			t.Errorf("the notes are %v, want one about %q", r.notes, reason)
		}
		if len(r.ledger) != 2 || len(r.ledger.lasting()) != 1 || r.incumbent.report.Bits > 200 {
			t.Errorf("the ledger is %+v, and the incumbent has %d bits", r.ledger, r.incumbent.report.Bits)
		}
	}
}

func TestTheProofLeavesOutWhatAPassAdds(t *testing.T) {
	r := firRun(t, model.Goal{}, new(bytes.Buffer))
	if err := r.apply(t.Context(), []pass{passes[0], proposing(padded)}); err != nil {
		t.Fatal(err)
	}
	o, err := r.outcome(t.Context())
	added := r.ledger.lasting().added()
	if err != nil || added.slots != 100 || o.Proof.Area != float64(o.Report.Bits-added.bits) {
		t.Errorf("%+v were added, and the outcome is %+v, %v", added, o, err)
	}
}

func TestADesignBelowItsBoundIsOurFault(t *testing.T) {
	r := firRun(t, model.Goal{}, new(bytes.Buffer))
	overproved := proposing(func(s stage) proposal {
		return proposal{
			Design: s.incumbent.Design,
			origin: &origin{placement: s.incumbent.Placement, bounds: &model.Bounds{Area: 1000}},
		}
	})
	if err := r.apply(t.Context(), []pass{passes[0], overproved}); err != nil {
		t.Fatal(err)
	}
	if _, err := r.outcome(t.Context()); err == nil || !strings.Contains(err.Error(), "below the proved bounds") {
		t.Errorf("got %v", err)
	}
}

func TestAnIncumbentThatIsHandedBackIsNotRunAgain(t *testing.T) {
	r := firRun(t, model.Goal{}, new(bytes.Buffer))
	same := proposing(func(s stage) proposal { return proposal{Design: s.incumbent.Design} })
	if err := r.apply(t.Context(), []pass{passes[0], same, proposing(padded)}); err != nil {
		t.Fatal(err)
	}
	if r.ledger[1].work != 0 || r.ledger[2].work == 0 {
		t.Errorf("the same design takes %d of work, and another %d", r.ledger[1].work, r.ledger[2].work)
	}
}

func TestARunTooLongToRefineIsLeftAndSaysSo(t *testing.T) {
	r := firRun(t, model.Goal{}, new(bytes.Buffer))
	if err := r.apply(t.Context(), passes[:1]); err != nil {
		t.Fatal(err)
	}
	r.incumbent.runs.OnInputs = &sim.Result{Cycles: 500000}
	r.incumbent.runs.InputWork = effort.FastScale.Of(effort.RefineWork) / 2
	next, err := r.refine(t.Context())
	if err != nil || next.Placement != nil || len(next.notes) != 1 ||
		!strings.Contains(next.notes[0].Message, "500000 cycles") {
		t.Errorf("got %+v, %v", next, err)
	}
}

func TestProbesSpreadFromAMissToTheBestSoFar(t *testing.T) {
	points := []breakpoint{{period: 16000, cycles: 10}, {period: 32000, cycles: 9}}
	for left, want := range map[int]fpga.Time{1: 4000, 3: 2000} {
		if got := stride(1000, points, left); got != want {
			t.Errorf("with %d left, the next is at %v, want %v", left, got, want)
		}
	}
	if got := stride(16000, points, 3); got != 0 {
		t.Errorf("after a miss beside the best, the next is at %v", got)
	}
}

func TestEachPassIsLogged(t *testing.T) {
	var log bytes.Buffer
	r := firRun(t, model.Goal{}, &log)
	r.Rehearse = true
	if err := r.apply(t.Context(), passes); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"msg=placing", "solves=1", "verdict=accepted", "loop_cycles=510", "msg=rehearsal", "took=", "area="} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("the log lacks %s:\n%s", want, &log)
		}
	}
}

func TestSweepRanking(t *testing.T) {
	point := func(period fpga.Time, cycles float64, bits int64) Point {
		return Point{Period: period, Cycles: cycles, Outcome: &Outcome{Report: &timing.Report{Area: float64(bits)}}}
	}
	// F is the fastest point, P another on the front, and a dot neither.
	for want, points := range map[string][]Point{
		".PF.": {{Reason: "not met"}, point(4000, 20, 90), point(5000, 10, 100), point(6000, 10, 100)},
		".F":   {point(3000, 20, 101), point(6000, 10, 100)},
		"FP":   {point(3000, 20, 100), point(6000, 10, 100)},
		".P":   {point(3000, 0, 50), point(6000, 0, 10)},
	} {
		rank(points)
		got := []byte(strings.Repeat(".", len(points)))
		for i, p := range points {
			if p.Pareto {
				got[i] = 'P'
			}
			if p.Fastest {
				got[i] = 'F'
			}
		}
		if string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
