module github.com/sapper/sapper/bindings/c

go 1.26.0

require github.com/sapper/sapper v0.0.0

require (
	github.com/bep/imagemeta v1.1.0 // indirect
	github.com/klauspost/compress v1.20.5 // indirect
	github.com/spf13/pflag v1.0.10 // indirect
	github.com/x448/float16 v0.8.4 // indirect
	go.yaml.in/yaml/v3 v3.0.6 // indirect
	golang.org/x/image v0.48.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/sapper/sapper => ../..
