#!/usr/bin/env bash
# Adds Lifescope to this user's application menu, with its icon and file types. The program is $1, or the one on the path.
set -euo pipefail

here=$(dirname "$0")
data=${XDG_DATA_HOME:-$HOME/.local/share}
if ! program=$(command -v "${1:-lifescope}"); then
  echo "error: ${1:-lifescope} was not found; install it first, or give its path" >&2
  exit 1
fi

install -D -m 644 "$here/../icon.svg" "$data/icons/hicolor/scalable/apps/lifescope.svg"
install -D -m 644 "$here/lifescope.xml" "$data/mime/packages/lifescope.xml"
mkdir -p "$data/applications"
# A desktop's path seldom has Cargo's folder in it.
{
  grep -v '^Exec=' "$here/lifescope.desktop"
  printf 'Exec="%s" %%f\n' "$(realpath "$program")"
} >"$data/applications/lifescope.desktop"
update-mime-database "$data/mime"
update-desktop-database "$data/applications"
