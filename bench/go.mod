module github.com/sapper/sapper/bench

go 1.26.0

replace github.com/sapper/sapper => ..

require (
	codeberg.org/anaseto/gruid v0.28.0
	github.com/sapper/sapper v0.0.0-00010101000000-000000000000
	golang.org/x/sys v0.51.0
	gonum.org/v1/gonum v0.17.0
)

require (
	codeberg.org/sbinet/npyio v0.14.0 // indirect
	github.com/klauspost/compress v1.20.5 // indirect
	github.com/nlpodyssey/gopickle v0.3.0 // indirect
	go.yaml.in/yaml/v3 v3.0.6 // indirect
	golang.org/x/image v0.48.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)
