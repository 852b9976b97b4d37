#!/usr/bin/env bash
# Installs the library alone, moves it, and uses it in each way that the docs give. Usage: library_test.sh
# shellcheck source=tests/packaging/common.sh
source "$(dirname "$0")/common.sh"

# consume FOLDER CMAKE_LINES [CMAKE_OPTION...] builds a C++ program of two files, and a C one against each library.
consume() {
    mkdir "$1"
    echo '#include <aliquot/aliquot.hpp>' >"$1/second.cpp"
    cat >"$1/CMakeLists.txt" <<EOF
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES C CXX)
add_executable(your_program "$source/tests/packaging/split_main.cpp" second.cpp)
$2
foreach(library c c_static)
    add_executable(with_\${library} "$source/tests/c/vectors_test.c")
    target_link_libraries(with_\${library} PRIVATE aliquot::\${library})
endforeach()
EOF
    cmake -S "$1" -B "$1/build" -G Ninja "${@:3}"
    cmake --build "$1/build"
    run_vectors "$1/build/your_program"
    "$1/build/with_c" "$vectors"
    "$1/build/with_c_static" "$vectors"
}

# A repository of the files as they are now, committed or not.
mkdir repository && cp -r "$source"/{CMakeLists.txt,cmake,kernel} repository
git -C repository init -q -b main && git -C repository add .
git -C repository -c user.name=test -c user.email=test@localhost commit -qm test
consume fetched "$(example_in install.md cmake | sed "s|URL_OF_THE_REPOSITORY|file://$work/repository|")"

cmake -S repository -B build -G Ninja -DALIQUOT_BUILD_TOOLS=OFF -DCMAKE_INSTALL_LIBDIR=lib
cmake --build build
cmake --install build --prefix first
rm -rf build repository
mv first moved
consume found 'find_package(aliquot 0.1 REQUIRED)
target_link_libraries(your_program PRIVATE aliquot::aliquot)' -DCMAKE_PREFIX_PATH="$work/moved"

export PKG_CONFIG_PATH=$work/moved/lib/pkgconfig
read -ra flags <<<"$(pkg-config --cflags --libs aliquot)"
c++ -std=c++20 "$source/examples/split_payment.cpp" "${flags[@]}" -o cpp
[[ $(./cpp) == '33 33 34' ]]

example_in c.md c >example.c
read -ra flags <<<"$(pkg-config --cflags --libs aliquot-c)"
cc -std=c99 -pedantic -Wall -Wextra -Werror example.c "${flags[@]}" -o shared
cc -static example.c "${flags[@]}" -o static
[[ $(LD_LIBRARY_PATH=moved/lib ./shared) == '34 33 33' && $(./static) == '34 33 33' ]]

[[ $(objdump -p moved/lib/libaliquot.so) =~ SONAME\ +libaliquot.so.0 ]]
[[ $(objdump -p moved/lib/libaliquot.so) != *stdc++* ]]
grep -oE '\baliquot_[a-z_]+\(' moved/include/aliquot/aliquot.h | tr -d '(' | sort >declared
nm --dynamic --defined-only --just-symbols moved/lib/libaliquot.so | sort | diff declared -
nm --extern-only --defined-only --just-symbols moved/lib/libaliquot.a | grep -v '^$\|:$' | sort | diff declared -

# The single header gives the compiler the same tokens, so all that is proved of the headers holds of it.
mkdir -p single/aliquot && cp moved/share/aliquot/aliquot.hpp single/aliquot
tokens() { "${@:2}" -std=c++20 -E -P -I"$1" -x c++ - <<<'#include <aliquot/aliquot.hpp>' | tr -s ' \n' ' '; }
for compiler in g++ clang++-19 'clang++-19 -U__SIZEOF_INT128__ -mno-sse'; do
    read -ra words <<<"$compiler"
    tokens single "${words[@]}" >single.txt
    tokens moved/include "${words[@]}" | cmp single.txt -
done
c++ -std=gnu++20 -Isingle "$source/tests/packaging/split_main.cpp" -o single/cpp
run_vectors single/cpp
