module github.com/sapper/sapper/internal/kernel/gen

go 1.26.0

require github.com/sapper/sapper v0.0.0

require golang.org/x/sys v0.50.0 // indirect

replace github.com/sapper/sapper => ../../..
