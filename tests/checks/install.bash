# The stage of tests/run that tries a release as its users would: from an archive of the last commit,
# outside the checkout. Its builds are not optimised, which is quicker and changes no result.

needs_of_install() {
    needs+=(command:git=git 'command:c++=g++' command:xz=xz-utils command:groff=groff-base
        module:libenet=libenet-dev command:cmake=cmake command:clang=clang)
}

# pkg-config then finds only the named modules, as on a machine that has no others.
hide_modules_but() {
    local folder module
    folder=$(mktemp -d -p "$away")
    for module in "$@"; do
        ln -s "$(pkg-config --variable=pcfiledir "$module")/$module.pc" "$folder"
    done
    export PKG_CONFIG_LIBDIR=$folder CMAKE=false SDL2_CONFIG=false
}

unpack_archive() {
    git clone --quiet "file://$root" "$away/clone"
    configure "$away/clone/build" "$away/clone" -Dprogram=disabled
    meson dist -C "$away/clone/build" --no-tests
    mkdir -p "$release"
    tar -xf "$away"/clone/build/meson-dist/throng-*.tar.xz -C "$release" --strip-components=1
}

install_without_sdl() {
    hide_modules_but libxxhash jansson libpng zlib libzstd expat
    build "$away/build" "$release" --prefix="$prefix" --libdir=lib -Doptimization=0
    meson install -C "$away/build"
}

runs_an_installed_scenario() {
    cd "$away" || return
    "$prefix/bin/throng" run "$prefix/share/throng/scenarios/tower-defence.json" --ticks 20
}

# With exit status 2 and a message that names the cause.
refuses() {
    local status=0
    "$prefix/bin/throng" "$@" 2>"$away/refusal" || status=$?
    cat "$away/refusal"
    ((status == 2)) && grep -q SDL "$away/refusal"
}

refuses_to_draw() {
    refuses view
    refuses run "$prefix/share/throng/scenarios/tower-defence.json" --png "$away/picture.png"
}

functions_in() {
    echo "#include <throng/$1>" | cc -E -I"$prefix/include" - | tr '\n' ' ' |
        grep -oP '"default"\)\)\)[^(]*?\K\w+(?=\()' | sort
}

# The library's shared and static forms have the names in a file, and nothing else.
exports_only() {
    local library=$prefix/lib/$1 listed=$2
    nm --dynamic --defined-only --format=just-symbols "$library.so" | sort | diff "$listed" -
    nm --extern-only --defined-only --format=just-symbols "$library.a" | sort | diff "$listed" -
}

exports_the_public_names() {
    functions_in throng.h >"$away/declared"
    functions_in files.h | comm -23 - "$away/declared" >"$away/declared-files"
    grep -qx throng_version "$away/declared"
    grep -qx throng_load_map "$away/declared-files"
    exports_only libthrong "$away/declared"
    exports_only libthrong-files "$away/declared-files"
}

# No files, clock, global state, or arithmetic from the C library that may differ between machines.
keeps_to_itself() {
    local allowed='malloc|free|mem(cpy|move|set|cmp)|bcmp|str(len|cmp)|(sqrt|fabs|floor|ceil)f?|fe[gs]etround'
    allowed+='|GOMP_.*|omp_get_(max_threads|num_threads|thread_num)|omp_pause_resource_all|pthread_atfork|_.*'
    nm "$prefix/lib/libthrong.a" >"$away/symbols"
    grep -q ' U malloc$' "$away/symbols"
    objdump -t "$prefix/lib/libthrong.a" >"$away/sections"
    ! grep -P " U (?!($allowed)$)| O \.t?(data|bss)(\.rel(\.local)?)?\s" "$away/symbols" "$away/sections"
}

headers_compile_alone() {
    local header strict=(-fsyntax-only -Wall -Wextra -Wpedantic -Wconversion -Werror -I"$prefix/include")
    for header in "$prefix"/include/throng/*.h; do
        cc -std=c11 "${strict[@]}" -x c "$header"
        c++ -std=c++11 "${strict[@]}" -x c++ "$header"
    done
}

# Builds a source with only what pkg-config says, and runs it. The rest are further flags.
builds_with_pkg_config() {
    local compiler=$1 source=$2 flags
    shift 2
    read -ra flags <<<"$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config "$@" --cflags --libs throng)"
    "$compiler" "$source" "$@" "${flags[@]}" -o "$away/program"
    "$away/program"
}

links_from_cpp() {
    echo '#include <throng/throng.h>
          int main() { return throng_version()[0] != THRONG_VERSION[0]; }' >"$away/main.cpp"
    builds_with_pkg_config c++ "$away/main.cpp"
}

# Configures a project against an installation. The rest are CMake's options.
configure_with_cmake() {
    local source=$1 installation=$2
    shift 2
    cmake -S "$source" -B "$away/cmake" --fresh -G Ninja -DCMAKE_PREFIX_PATH="$installation" "$@"
}

# From a copy of the installation, so that no path of the original may be written in.
builds_with_cmake() {
    local static=$1 moved=$away/moved
    [[ -d $moved ]] || cp -a "$prefix" "$moved"
    configure_with_cmake "$release/docs/examples" "$moved" -Dthrong_USE_STATIC_LIBS="$static"
    cmake --build "$away/cmake"
    cd "$away/cmake" || return
    ./hello
    ./record "$release/scenarios/levels/valley.json"
    [[ $(grep -cF "$prefix" build.ninja) == 0 ]]
    [[ $(ldd record | grep -c "$moved/lib/libthrong") == $((static ? 0 : 2)) ]]
}

# The words are what find_package is asked for, and the message is what its refusal must hold.
cmake_refuses() {
    local words=$1 message=$2
    mkdir -p "$away/asking"
    printf '%s\n' 'cmake_minimum_required(VERSION 3.19)' 'project(asking NONE)' \
        "find_package(throng $words)" >"$away/asking/CMakeLists.txt"
    (! configure_with_cmake "$away/asking" "$prefix" 2>"$away/refusal")
    grep "$message" "$away/refusal"
}

cmake_checks_the_request() {
    cmake_refuses "99 REQUIRED" "considered but not accepted"
    cmake_refuses "0.1...<1 REQUIRED" "considered but not accepted"
    cmake_refuses "REQUIRED COMPONENTS sound" "no component sound"
}

program_opens_a_games_files() {
    cd "$away" || return
    examples/record "$release/scenarios/levels/valley.json"
    "$prefix/bin/throng" replay march.replay --json | grep '"checked_ticks": *200'
    "$prefix/bin/throng" diff march.replay march.save | grep 'same at tick 200'
}

man_page_has_every_option() {
    local command option
    groff -man -Tascii -ww -P-cbou "$prefix/share/man/man1/throng.1" >"$away/page" 2>"$away/warnings"
    for command in run path; do
        for option in $("$prefix/bin/throng" "$command" --help | awk '/^  --/ { print $1 }'); do
            grep -qe "^ *$option\b" "$away/page"
        done
    done
    grep -q 'throng run SCENARIO' "$away/page"
    ! grep . "$away/warnings"
}

# The words are a command line whose last word is unfinished.
completes_to() {
    local expected=$1
    shift
    COMP_WORDS=("$prefix/bin/throng" "$@") COMP_CWORD=$#
    _throng "${COMP_WORDS[0]}" "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
    echo "$* gives ${COMPREPLY[*]}"
    [[ ${COMPREPLY[*]} == "$expected" ]]
}

completion_works() {
    # shellcheck source=tools/completion.bash
    source "$prefix/share/bash-completion/completions/throng"
    completes_to stress str
    completes_to --threads run --thr
    completes_to polyanya path --planner polya
}

works_as_a_subproject() {
    cp "$release/docs/examples/hello.c" "$away/game"
    echo "project('game', 'c')
          executable('game', 'hello.c', dependencies: dependency('throng'))" >"$away/game/meson.build"
    hide_modules_but
    build "$away/game/build" "$away/game"
    "$away/game/build/game"
}

check_installation() {
    check "the installed program runs an installed scenario" runs_an_installed_scenario
    check "without SDL2 it refuses to draw, and says why" refuses_to_draw
    check "the libraries export the public names alone" exports_the_public_names
    check "the library keeps to itself" keeps_to_itself
    check "each header compiles as C and C++" headers_compile_alone
    check "hello builds with pkg-config" builds_with_pkg_config cc "$release/docs/examples/hello.c"
    check "hello links statically" builds_with_pkg_config cc "$release/docs/examples/hello.c" --static
    check "C++ links to it" links_from_cpp
    check "CMake finds the shared libraries" builds_with_cmake 0
    check "CMake finds the static libraries" builds_with_cmake 1
    check "CMake refuses another version or component" cmake_checks_the_request
    check "the man page" man_page_has_every_option
    check "shell completion" completion_works
    PKG_CONFIG_PATH=$prefix/lib/pkgconfig check "the examples build" \
        build "$away/examples" "$prefix/share/doc/throng/examples"
    last_passed || return
    run_meson_tests "$away/examples"
    check "the program opens a game's replay and save" program_opens_a_games_files
}

stage_install() {
    check_build_guards
    away=$(mktemp -d)
    prefix=$away/prefix release=$away/game/subprojects/throng
    check "meson dist, from a clone" unpack_archive
    if last_passed; then
        check "a Meson subproject, with no other library" works_as_a_subproject
        check "meson install, without SDL2" install_without_sdl
        ! last_passed || check_installation
    fi
    rm -rf "$away"
}
