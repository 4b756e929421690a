#!/usr/bin/env bash
# Adds Lifescope to this user's application menu, with its icon and file types.
# The program is $1, or the one beside this script, or the one on the path.
set -euo pipefail

here=$(dirname "$0")
data=${XDG_DATA_HOME:-$HOME/.local/share}
if ! program=$(PATH=$here:$PATH command -v "${1:-lifescope}"); then
  echo "error: ${1:-lifescope} was not found; install it first, or give its path" >&2
  exit 1
fi

# In a download the icon is beside this script, and in the source it is a folder up.
icon=$here/icon.svg
[ -f "$icon" ] || icon=$here/../icon.svg
install -D -m 644 "$icon" "$data/icons/hicolor/scalable/apps/lifescope.svg"
install -D -m 644 "$here/lifescope.xml" "$data/mime/packages/lifescope.xml"
mkdir -p "$data/applications"
# A desktop's path seldom has the program's folder in it.
{
  grep -v '^Exec=' "$here/lifescope.desktop"
  printf 'Exec="%s" %%f\n' "$(realpath "$program")"
} >"$data/applications/lifescope.desktop"
# A system that lacks one of these has no such list to bring up to date.
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "Lifescope is in the menu, and runs from $(realpath "$program")."
