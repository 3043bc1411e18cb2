# The stage of tests/run that reads the code without running it.

needs_of_lint() {
    needs+=("${TEST_NEEDS[@]}" "${CLANG_NEEDS[@]}" command:clang-format=clang-format
        command:clang-tidy=clang-tidy command:shellcheck=shellcheck command:pyflakes3=pyflakes3
        command:mypy=mypy command:nm=binutils 'command:c++=g++' module:libenet=libenet-dev
        'file:/usr/include/recastnavigation=librecast-dev' file:/usr/include/CGAL=libcgal-dev)
}

# Runs a command on the sources whose names match a pattern.
on_sources() {
    local pattern=$1
    shift
    find sim render engine tests docs tools -type f -regextype posix-extended -regex "$pattern" -exec "$@" {} +
}

# The scripts whose first line names an interpreter.
scripts_for() {
    grep -rlIPz "\\A#!.*\\b($1)\\n" run .ci tests tools bindings
}

check_scripts() {
    scripts_for 'sh|bash' | xargs shellcheck --external-sources --check-sourced
    shellcheck --shell=bash tools/completion.bash
    scripts_for python3 | xargs pyflakes3
    on_sources '.*\.py' pyflakes3
}

check_types() {
    mypy --strict --cache-dir=build/mypy tools tests/checks
}

stage_lint() {
    check "clang-format" on_sources '.*\.(c|h|cpp)' clang-format --dry-run --Werror
    check "includes go one way" python3 tests/checks/includes.py
    check "shellcheck and pyflakes" check_scripts
    check "mypy" check_types
    build_main
    last_passed || return
    check "calls go one way" python3 tests/checks/rings.py build
    check "clang-tidy" python3 tests/checks/tidy.py "$work"
}
