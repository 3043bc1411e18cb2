// Decoding, lines, numbers and suggestions.
#include "input_checks.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static void assert_decodes(const char *data, size_t size, const char *expected) {
    struct input_error error = {0};
    char *text = text_decode("t", data, size, &error);
    assert_string_equal(error.message, "");
    assert_string_equal(text, expected);
    free(text);
}

static void assert_undecodable(const char *data, size_t size, const char *words) {
    struct input_error error = {0};
    char *text = text_decode("t", data, size, &error);
    assert_null(text);
    assert_mentions(&error, words);
    free(text);
}

static void every_encoding_gives_the_same_text(void **state) {
    (void)state;
    const char *clean = "x\n\xc3\xa9\xf0\x9f\x8f\xb0";
    assert_decodes(BYTES("x\r\n\xc3\xa9\xf0\x9f\x8f\xb0\x1a"), clean);
    assert_decodes(BYTES("\xef\xbb\xbfx\r\xc3\xa9\xf0\x9f\x8f\xb0"), clean);
    assert_decodes(BYTES("\xff\xfex\0\r\0\n\0\xe9\0\x3c\xd8\xf0\xdf"), clean);
    assert_decodes(BYTES("x\0\n\0\xe9\0\x3c\xd8\xf0\xdf"), clean);
    assert_decodes(BYTES("\xfe\xff\0x\0\n\0\xe9\xd8\x3c\xdf\xf0"), clean);
    assert_decodes(BYTES("\xff\xfe\0\0x\0\0\0\n\0\0\0\xe9\0\0\0\xf0\xf3\x01\0"), clean);
    assert_decodes(BYTES(""), "");
}

static void bytes_that_are_no_text_are_refused_with_their_line(void **state) {
    (void)state;
    assert_undecodable(BYTES("one\r\ntwo\r\ncaf\xe9\r\n"), "t:3: this is not UTF-8");
    assert_undecodable(BYTES("over\xc0\xaf"), "t:1: this is not UTF-8");
    assert_undecodable(BYTES("\xff\xfex\0\x3c\xd8x\0"), "not UTF-8 or UTF-16");
    assert_undecodable(BYTES("\xff\xfex\0y"), "not UTF-8 or UTF-16");
    assert_undecodable(BYTES("one\ntw\0o"), "t:2: this is not a text file");
}

static void lines_keep_their_numbers(void **state) {
    (void)state;
    char text[] = "\n  first \t\n \n\nlast";
    struct line_reader reader = {.rest = text};
    assert_string_equal(next_line(&reader), "first");
    assert_int_equal(reader.number, 2);
    assert_string_equal(next_line(&reader), "last");
    assert_int_equal(reader.number, 5);
    assert_null(next_line(&reader));
}

static void numbers_are_whole_words_and_finite(void **state) {
    (void)state;
    double number;
    int64_t integer;
    assert_true(parse_number("-1.5e2", &number) && number == -150);
    const char *const others[] = {"", "nan", "inf", "1e999", "0x10", "1,5", "1.5.2", "2 ", "-"};
    for (int i = 0; i < COUNT_OF(others); i++)
        assert_false(parse_number(others[i], &number));
    assert_true(parse_integer("4.0", 0, 4, &integer) && integer == 4);
    assert_true(parse_integer("9007199254740993", 0, INT64_MAX, &integer) && integer == 9007199254740993);
    assert_false(parse_integer("4.5", 0, 9, &integer) || parse_integer("5", 0, 4, &integer));
}

static void a_slip_gets_a_suggestion_and_another_word_none(void **state) {
    (void)state;
    const char *const names[] = {"radius", "speed", "to", "tick", "ticks", NULL};
    assert_string_equal(closest_name("raduis", names), "radius");
    assert_string_equal(closest_name("SPEED", names), "speed");
    assert_string_equal(closest_name("tiks", names), "ticks");
    assert_null(closest_name("colour", names));
    assert_null(closest_name("x", names));
}

static void files_that_cannot_be_read_say_why(void **state) {
    (void)state;
    struct bytes bytes;
    struct input_error missing = {0}, folder = {0}, large = {0};
    assert_false(read_file("no such\nfile", 100, &bytes, &missing));
    assert_mentions(&missing, "no such?file: cannot open it");
    assert_false(read_file(".", MAX_INPUT_BYTES, &bytes, &folder));
    assert_mentions(&folder, "cannot read it");
    assert_false(read_file("/dev/zero", 1 << 20, &bytes, &large));
    assert_mentions(&large, "limit of 1 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_text),
        cmocka_unit_test(bytes_that_are_no_text_are_refused_with_their_line),
        cmocka_unit_test(lines_keep_their_numbers),
        cmocka_unit_test(numbers_are_whole_words_and_finite),
        cmocka_unit_test(a_slip_gets_a_suggestion_and_another_word_none),
        cmocka_unit_test(files_that_cannot_be_read_say_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
