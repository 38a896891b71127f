package rewrite

import "testing"

func TestAPruneMustLeaveRoomAndCannotLoop(t *testing.T) {
	worked := []int{60_000, 80_000, 100_000, 130_000, 168_000}
	for name, c := range map[string]struct {
		room Room
		want bool
	}{
		"frees half":                 {Room{Context: 168_000, Frees: 84_000}, true},
		"frees a fifth":              {Room{Context: 168_000, Frees: 33_000}, false},
		"far over the point":         {Room{Context: 300_000, Frees: 120_000}, false},
		"size not known":             {Room{Frees: 84_000}, false},
		"the last prune worked":      {Room{Context: 168_000, Frees: 84_000, LastPruned: true, SincePrune: worked}, true},
		"full again at once":         {Room{Context: 168_000, Frees: 84_000, LastPruned: true, SincePrune: worked[3:]}, false},
		"filled by two huge results": {Room{Context: 168_000, Frees: 84_000, LastPruned: true, SincePrune: []int{60_000, 168_000}}, true},
		"no request since":           {Room{Context: 168_000, Frees: 84_000, LastPruned: true}, false},
		"the last freed too little":  {Room{Context: 168_000, Frees: 84_000, LastPruned: true, SincePrune: append([]int{160_000}, worked...)}, false},
	} {
		c.room.CompactsAt = 167_000
		if c.room.IsEnough() != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
	}
}

func TestAPruneThatIsNotNeededMustFreeALot(t *testing.T) {
	if !IsWorthColdCache(100_000, 60_000) || IsWorthColdCache(40_000, 20_000) || IsWorthColdCache(300_000, 60_000) {
		t.Error("it must free both many tokens and a good share")
	}
}
