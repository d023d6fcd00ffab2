#!/usr/bin/env bash
# Usage: use_installed.sh PREFIX INPUTS
# Uses the clothbake under PREFIX as a user would, with no tools but Bash and coreutils. INPUTS is
# what make_inputs.py wrote.
set -euo pipefail
prefix=$(realpath "$1")
inputs=$(realpath "$2")
program=$prefix/bin/clothbake
work=$(mktemp -d)
cd "$work"

"$program" bake "$inputs/hero.fbx" --cloth Cape -o fbx.glb
"$program" bake "$inputs"/draco/*.gltf -o draco.pc2
cp -r "$prefix/share/clothbake" data
"$program" batch data/examples/jobs.toml
[[ -s fbx.glb && -s draco.pc2 ]]

coproc editor { exec "$program" edit data/dancer.glb --no-open --port 0; }
trap 'kill $!; rm -rf "$work"' EXIT
read -r address <&"${editor[0]}"
IFS=/ read -r _ _ host query <<<"$address"
exec 3<>"/dev/tcp/${host/://}"
printf 'GET /%s HTTP/1.1\r\nHost: %s\r\n\r\n' "$query" "$host" >&3
page=$(cat <&3)
[[ $page == 'HTTP/1.1 200'*'</html>' ]]
echo "$program works"
