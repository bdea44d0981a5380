#!/usr/bin/env bash
# Unpacks the distribution's sources of the Tiled loader's libraries into a folder, to be built as WebAssembly.
set -euo pipefail
mkdir -p "$1" && cd "$1"
[ -d pugixml ] && [ -d zlib ] && [ -d libzstd ] && exit

# Source lists are usually switched off, so these are private and the system's stay as they are.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial"
release=$(. /etc/os-release && echo "$VERSION_CODENAME")
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' "Release: $release" | sort -u >"$work/sources.list"
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work")
"${apt[@]}" update
(cd "$work" && "${apt[@]}" source pugixml zlib libzstd >/dev/null)
for package in pugixml zlib libzstd; do
    rm -rf $package
    mv "$work/$package"-*/ $package
done
