# The stages of tests/run that run Meson's tests and the manual.

needs_of_plain() {
    needs+=("${TEST_NEEDS[@]}")
}

stage_plain() {
    build_main
    ! last_passed || run_meson_tests build
}

needs_of_sanitized() {
    needs+=("${TEST_NEEDS[@]}" "${CLANG_NEEDS[@]}")
}

# This is also where clang's warnings see all the code.
stage_sanitized() {
    CC=clang CXX=clang++ check "build with clang and sanitizers" build "$work/sanitized" -Dtests=enabled \
        -Doptimization=1 -Db_sanitize=address,undefined -Db_lundef=false -Ddefault_library=static \
        -Dc_args='-gline-tables-only -fsanitize=float-cast-overflow -fno-sanitize-recover=all'
    last_passed || return
    UBSAN_OPTIONS=print_stacktrace=1 LSAN_OPTIONS="print_suppressions=0:suppressions='$root/tests/checks/leaks.txt'" \
        run_meson_tests "$work/sanitized"
}

needs_of_soak() {
    needs_of_plain
}

stage_soak() {
    build_main
    ! last_passed || check "100,000 ticks of random commands" build/tests/test_memory 100000
}

needs_of_docs() {
    :
}

stage_docs() {
    local page
    check "./run builds the program" ./run --version
    last_passed || return
    for page in README.md docs/*.md; do
        check "$page" python3 tests/checks/page.py "$page"
    done
}
