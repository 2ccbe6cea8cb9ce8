package refine

import (
	"testing"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/testkit/sample"
)

func TestAChannelIsOfferedOnlySlotsThatMeetThePeriod(t *testing.T) {
	m := sample.Named(t, "row_dots").ByGates().Model()
	d := designOf(quickPlacement(t, m))
	ample := ampleRoom(m, d.Placement, effort.ShallowSlots)
	timely := timelyRoom(m, d.Placement, effort.ShallowSlots)
	misses := func(id handshake.ChannelID, slots int) bool {
		return m.Violating(widened(m, d, make(room, len(ample)).with(id, slots)).Placement) != nil
	}
	cut := 0
	for _, id := range ample.channels(m) {
		if timely[id] < ample[id] {
			cut++
		}
		if misses(id, timely[id]) || timely[id] < ample[id] && !misses(id, ample[id]) {
			t.Errorf("%s is offered %d of %d slots", m.Circuit.ChannelName(id), timely[id], ample[id])
		}
	}
	if cut == 0 {
		t.Error("every channel has time for its slots")
	}
}
