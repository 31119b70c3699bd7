module github.com/sapper/sapper/bindings/c

go 1.26.0

require github.com/sapper/sapper v0.0.0

require (
	codeberg.org/sbinet/npyio v0.14.0 // indirect
	github.com/klauspost/compress v1.20.5 // indirect
	github.com/nlpodyssey/gopickle v0.3.0 // indirect
	github.com/spf13/pflag v1.0.10 // indirect
	go.yaml.in/yaml/v3 v3.0.6 // indirect
	golang.org/x/image v0.48.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
	gonum.org/v1/gonum v0.17.0 // indirect
)

replace github.com/sapper/sapper => ../..
