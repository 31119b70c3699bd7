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
	github.com/bep/imagemeta v1.1.0 // indirect
	github.com/klauspost/compress v1.20.5 // indirect
	github.com/x448/float16 v0.8.4 // indirect
	go.yaml.in/yaml/v3 v3.0.6 // indirect
	golang.org/x/image v0.48.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)
