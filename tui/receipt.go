package tui

import (
	"clamp/tui/internal/action"
	"clamp/tui/internal/view"
)

func (a *app) showsReceipt() bool { return a.receipt.Text != "" && a.notice == a.receipt }

// showNotice lets the bare news of a compaction give way to its receipt, whichever comes first.
func (a *app) showNotice(notice action.Notice) {
	isBareNews := notice == compactionSent || notice == compactionRan
	if !isBareNews || !a.showsReceipt() {
		a.notice = notice
	}
}

func (a *app) showReceipt(receipt view.Receipt) {
	if receipt.IsUpdate && !a.showsReceipt() {
		return
	}
	a.receipt = receipt.Notice
	a.notice = a.receipt
}

// announce lets the views that are not on screen tell their news.
func (a *app) announce() {
	for _, v := range a.tab.views {
		if announcer, announces := v.(view.Announcer); announces {
			a.do(announcer.Announce())
		}
	}
}
