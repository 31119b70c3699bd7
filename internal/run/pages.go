package run

import "slices"

const pageCells = 64

// Pages holds a record for each cell of a map, but takes memory only for the
// pages, of 64 cells in reading order, that are written. Records never move.
type Pages[T any] struct {
	table   []*[pageCells]T // by page; nil if it was not written
	written []int32         // the numbers of the others
	pool    []*[pageCells]T // every page ever made; the first len(written) are in use
	blank   [pageCells]T
}

// Reset makes every record of so many cells blank.
func (p *Pages[T]) Reset(r *Run, cells int, blank T) {
	for _, page := range p.written {
		p.table[page] = nil
	}
	p.written = p.written[:0]
	if len(p.table) == 0 {
		for i := range p.blank {
			p.blank[i] = blank
		}
	}
	p.table = Resize(r, p.table, cells/pageCells+1)
}

// Read returns a record that may be changed only if it was written before.
func (p *Pages[T]) Read(cell int32) *T {
	page := p.table[uint32(cell)/pageCells]
	if page == nil {
		page = &p.blank
	}
	return &page[uint32(cell)%pageCells]
}

// Write returns a record to change.
func (p *Pages[T]) Write(r *Run, cell int32) *T {
	page := p.table[uint32(cell)/pageCells]
	if page == nil {
		page = p.addPage(r, cell/pageCells)
	}
	return &page[uint32(cell)%pageCells]
}

func (p *Pages[T]) addPage(r *Run, number int32) *[pageCells]T {
	if len(p.written) == len(p.pool) {
		p.pool = Grow(r, p.pool, 1)
		p.pool = append(p.pool, New[[pageCells]T](r))
	}
	page := p.pool[len(p.written)]
	p.written = Push(r, p.written, number)
	*page, p.table[number] = p.blank, page
	return page
}

// Written returns the first cell of the ith page that was written, if there are so many.
func (p *Pages[T]) Written(i int) (cell int, ok bool) {
	if i >= len(p.written) {
		return 0, false
	}
	return int(p.written[i]) * pageCells, true
}

// InOrder yields the cells of the written pages, least first.
func (p *Pages[T]) InOrder(yield func(cell int) bool) {
	for _, page := range slices.Sorted(slices.Values(p.written)) {
		for i := range pageCells {
			if !yield(int(page)*pageCells + i) {
				return
			}
		}
	}
}

// Bytes returns what the pages add to [Run.Used].
func (p *Pages[T]) Bytes() int64 {
	return Bytes(p.table) + Bytes(p.written) + Bytes(p.pool) + int64(len(p.pool))*SizeOf[[pageCells]T]()
}
