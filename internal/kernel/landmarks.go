package kernel

// A Strip is a number for each of eight cells in a row or a column.
type Strip [8]uint16

// greatestExcessPureGo is the twin of [GreatestExcess].
func greatestExcessPureGo(most *Strip, strips, less []Strip) {
	*most = Strip{}
	for i := range strips {
		s, floor := &strips[i], less[i][0]
		for cell := range most {
			most[cell] = max(most[cell], max(s[cell], floor)-floor)
		}
	}
}
