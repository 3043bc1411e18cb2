// Lists of path queries.
#include "input_checks.h"

#include "engine/queries/query_file.h"

static struct query_list read_list(const char *name, const char *text, struct input_error *error) {
    struct query_list list;
    query_list_parse(&list, name, text, strlen(text), error);
    return list;
}

static void assert_refused(const char *name, const char *text, const char *words) {
    struct input_error error = {0};
    assert_int_equal(read_list(name, text, &error).count, 0);
    assert_mentions(&error, words);
}

static void every_form_gives_the_same_query(void **state) {
    (void)state;
    const char *const forms[] = {
        "1.5 2.5 3.5 40.5\n",
        "\xef\xbb\xbf\r\n# a note\r\n  1.5\t2.5   3.5 4.05e1 \r\n\r\n",
        "1.5, 2.5, 3.5, 40.5",
        "1.5,2.5 3.5,40.5",
        "(1.5, 2.5) (3.5, 40.5)",
        "1,5 2,5 3,5 40,5",
        "sep=;\na;b;c;d\n1,5;2,5;3,5;40,5;\n;;;",
        "\"1,5\",\"2,5\",\"3,5\",\"40,5\"",
        "Routes for 2031\n\nid,Goal X,Goal Y,note,Start X (cells),Start Y\n\"a, b\",3.5,40.5,,1.5,2.5",
        "start_x\tstart_y\tgoal_x\tgoal_y\tshortest\n1.5\t2.5\t3.5\t40.5\t38.05",
        "version 1\n0\tmaps/two words.map\t64\t48\t1\t2\t3\t40\t38.8",
        "Version 1.0\r\n7 a.map 64 48 1 2 3 40 38.8\r\n",
    };
    for (int i = 0; i < COUNT_OF(forms); i++) {
        struct input_error error = {0};
        struct query_list list = read_list("q", forms[i], &error);
        assert_string_equal(error.message, "");
        require(list.count == 1);
        assert_true(vec_equal(list.items[0].from, vec(1.5f, 2.5f)) &&
                    vec_equal(list.items[0].to, vec(3.5f, 40.5f)));
        assert_near(list.items[0].listed_length, list.map_width == 64 ? 38.8 : 0, 0);
        query_list_free(&list);
    }
}

static void a_row_that_is_wrong_or_ambiguous_names_its_line(void **state) {
    (void)state;
    assert_refused("q", "1 2 3 4\n\n1 2 3\n", "q:3: expected four numbers");
    assert_refused("q", "1 2 x 4\n1 2 3 4\n", "q:1: expected four numbers");
    assert_refused("q", "1 2 3 4\nthe end\n", "q:2: expected four numbers");
    assert_refused("q", "1 2 3 nan\n", "q:1: expected four numbers");
    assert_refused("q", "1,5,2,5,3,5,4,5\n", "name those four in a header row");
    assert_refused("q", "sx,sy,gx,gy\n1,5,2,5,3,5,4,5\n", "q:2: expected four numbers");
    assert_refused("q", "id,sx,sy,gx,gy\n1,2,,4,5\n", "q:2: expected four numbers");
    assert_refused("q", "sx,sy,gx,gy\n#N/A,2,3,4\n1,2,3,4\n", "q:2: expected four numbers");
    assert_refused("q", "\"1,250\",2,3,4\n", "no thousands separators");
    assert_refused("q", "1.250;2,5;3;4\n", "one decimal mark");
    assert_refused("q", "1 2 3 1e30\n", "q:1: 1e+30 is further out than the limit");
    assert_refused("q", "sx sy gx gy\n", "there are no queries");
    assert_refused("Q.SCEN", "0 a.map 8 8 1 2 3 4\n", "Q.SCEN:1: expected a bucket");
    assert_refused("q", "version 1\n0 a 8 8 1 2 3 4 5\n0 b 9 8 1 2 3 4 5\n",
                   "q:3: this query is for a map of another size");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_same_query),
        cmocka_unit_test(a_row_that_is_wrong_or_ambiguous_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
