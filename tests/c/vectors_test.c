/* Runs a table of splits through the C library, at each width and by each kind of plan that a row fits.
 * Usage: vectors_test TABLE, with a header and the tab-separated columns rule, amount, weights and parts. */
#include <aliquot/aliquot.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { most = 256, longest = 4096 };

/* Two's complement in 32-bit limbs, lowest first, which every compiler can work with. */
typedef struct Number {
    uint32_t limbs[4];
} Number;

typedef struct Row {
    aliquot_rule rule;
    Number amount;
    uint64_t weights[most];
    size_t weight_count;
    Number parts[most];
    size_t part_count;
} Row;

static Number read_number(const char* text) {
    const int negative = *text == '-';
    Number number = {{0}};
    for (text += negative; *text >= '0' && *text <= '9'; ++text) {
        int64_t carry = negative ? '0' - *text : *text - '0';
        for (int limb = 0; limb < 4; ++limb) {
            carry += (int64_t)number.limbs[limb] * 10;
            number.limbs[limb] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    return number;
}

static int64_t low_word(Number number) { return (int64_t)((uint64_t)number.limbs[1] << 32 | number.limbs[0]); }
static int64_t high_word(Number number) { return (int64_t)((uint64_t)number.limbs[3] << 32 | number.limbs[2]); }

static size_t read_list(char* text, Number* numbers) {
    size_t count = 0;
    for (const char* piece = strtok(text, ","); piece != NULL && count < most; piece = strtok(NULL, ",")) {
        numbers[count++] = read_number(piece);
    }
    return count;
}

static void read_row(char* line, Row* row) {
    const char* const rule = strtok(line, "\t");
    row->amount = read_number(strtok(NULL, "\t"));
    char* const weights = strtok(NULL, "\t");
    char* const parts = strtok(NULL, "\t");
    for (row->rule = 0; aliquot_rule_name(row->rule) != NULL && strcmp(aliquot_rule_name(row->rule), rule) != 0;) {
        ++row->rule;
    }
    row->weight_count = read_list(weights, row->parts);
    for (size_t index = 0; index < row->weight_count; ++index) {
        row->weights[index] = (uint64_t)low_word(row->parts[index]);
    }
    row->part_count = read_list(parts, row->parts);
}

static int matches(const aliquot_plan* plan, const Row* row) {
    int same = aliquot_part_count(plan) == row->part_count;
    const int64_t amount = low_word(row->amount);
    if (high_word(row->amount) == (amount < 0 ? -1 : 0)) {
        static int64_t parts[most];
        static int64_t batch[most];
        same &= aliquot_split(plan, amount, parts, row->part_count) == ALIQUOT_OK;
        same &= aliquot_split_batch(plan, &amount, 1, batch, row->part_count) == ALIQUOT_OK;
        for (size_t index = 0; index < row->part_count; ++index) {
            same &= parts[index] == low_word(row->parts[index]) && batch[index] == parts[index];
        }
    }
#ifdef __SIZEOF_INT128__
    static aliquot_wide parts[most];
    const aliquot_wide wide = {(uint64_t)amount, high_word(row->amount)};
    same &= aliquot_split_wide(plan, wide, parts, row->part_count) == ALIQUOT_OK;
    same &= memcmp(parts, row->parts, row->part_count * sizeof *parts) == 0;
#endif
    return same;
}

int main(int argc, char** argv) {
    static char line[longest];
    static Row row;
    static aliquot_plan plan;
    FILE* const table = argc == 2 ? fopen(argv[1], "r") : NULL;
    int rows = 0;
    if (table == NULL || fgets(line, longest, table) == NULL) {
        return 2;
    }
    while (fgets(line, longest, table) != NULL) {
        ++rows;
        read_row(line, &row);
        int same = aliquot_plan_borrow_weights(&plan, row.weights, row.weight_count, row.rule) == ALIQUOT_OK;
        same &= matches(&plan, &row);
        if (row.weight_count <= ALIQUOT_MAX_COPIED_WEIGHTS) {
            same &= aliquot_plan_from_weights(&plan, row.weights, row.weight_count, row.rule) == ALIQUOT_OK;
            same &= matches(&plan, &row);
        }
        if (!same) {
            printf("row %d does not match\n", rows);
            return 1;
        }
    }
    printf("%d rows match\n", rows);
    return fclose(table) != 0 || rows == 0;
}
