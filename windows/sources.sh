# shellcheck shell=bash
# Debian's source packages, from the mirrors that this system uses. It needs no root, and changes none of apt's settings.

APT_SOURCES=$WINDOWS_CACHE/apt
APT_OPTIONS=(-o Dir::Etc::SourceList="$APT_SOURCES/sources.list" -o Dir::Etc::SourceParts=/dev/null
  -o Dir::State::Lists="$APT_SOURCES/lists" -o Dir::Cache="$APT_SOURCES" -o APT::Sandbox::User="$(id -un)")

list_sources() {
  mkdir -p "$APT_SOURCES/lists/partial"
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Component: main' |
    awk '!seen[$0]++' >"$APT_SOURCES/sources.list"
  [[ -s $APT_SOURCES/sources.list ]] || { echo "apt knows no Debian mirror. Run: apt-get update" >&2 && return 1; }
  apt-get "${APT_OPTIONS[@]}" update -qq
}

versions_of() {
  apt-cache "${APT_OPTIONS[@]}" showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -urV
}

# Unpacks the package into ./source, and prints its version. A mirror may lack a version's files, so this takes the
# newest that is whole, or else the makers' archive without Debian's changes, and says so.
fetch_source() {
  local version
  for version in $(versions_of "$1"); do
    if apt-get "${APT_OPTIONS[@]}" source -qq --download-only "$1=$version" >&2; then
      dpkg-source --extract "$1_${version#*:}.dsc" source >&2 || return
      echo "$version" && return
    fi
  done
  version=$(versions_of "$1" | head -1)
  apt-get "${APT_OPTIONS[@]}" source -qq --tar-only "$1=$version" >&2 || return
  mkdir source && tar -xf "$1"_*.orig.tar.?z -C source --strip-components=1 || return
  echo "$version (without Debian's changes)"
}
