#!/usr/bin/env bash
# Packs a build, and uses the .deb and the tarball where neither it nor the checkout can be seen.
# Usage: cpack_test.sh BUILD_FOLDER
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"
build=$1
isolated=(unshare --map-root-user --mount)
"${isolated[@]}" true || { echo "This test needs a mount namespace, which this system refuses." && exit 77; }

cpack --config "$build/CPackConfig.cmake" -B packages
dpkg-deb --extract packages/*.deb deb
[[ $(dpkg-deb --field packages/*.deb Depends) == *libcsv3* ]]
mkdir tarball && tar -xf packages/*.tar.gz -C tarball --strip-components 1
rm -r packages
diff <(cd deb/usr && find . | sort) <(cd tarball && find . | sort)

mkdir -p copy/tests && cp -r "$source"/tests/{c,cli,packaging,vectors} copy/tests
# shellcheck disable=SC2016 # The inner shell expands these.
"${isolated[@]}" bash -euc '
    for folder in "$@"; do mount -t tmpfs hidden "$folder"; done
    [[ ! -e $1/bin/assay && ! -e $2/CMakeLists.txt ]]
    for prefix in deb/usr tarball; do bash "$PWD/copy/tests/packaging/installed_test.sh" "$PWD/$prefix"; done
' hide "$build" "$source"
