# Prints the directory of an environment with some packages of conda-forge, after its name. Without micromamba that may not exist.
environment() {
	local dir
	dir=$(go env GOPATH)/sapper-tools/$1-$(echo "${*:2}" | cksum | cut -d' ' -f1)
	if [ ! -s "$dir/conda-meta/history" ] && command -v micromamba >/dev/null; then
		rm -rf "$dir"
		micromamba create -y -q -p "$dir" -c conda-forge "${@:2}" >&2 || return
	fi
	echo "$dir"
}
