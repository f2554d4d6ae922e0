package text

import "testing"

func TestTableCountsChineseAsTwoColumns(t *testing.T) {
	got := Table([][]string{{"A", "未授权", "USB"}, {"B\x1b[0m", "device", ""}, {"CC", "就绪", "Wi-\nFi"}})
	if want := "A   未授权  USB\nB   device\nCC  就绪    Wi- Fi\n"; got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}
