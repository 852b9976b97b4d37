// A C file, with the preconditions that C has.
// options: --bounded-arguments
#include <assay/preconditions.h>

#include <stddef.h>

typedef struct {
    int count;
    struct {
        short cells[3];
        const int* limit;
    };
} Table;

// expect: cell_at failed: out of bounds
static inline short cell_at(Table table, unsigned index) { return index <= 3 ? table.cells[index] : 0; }

// expect: limit_of proved
int limit_of(const Table* table) {
    ASSAY_ASSUME(ASSAY_CAN_READ(table) && ASSAY_CAN_READ(table->limit));
    return *table->limit;
}

// expect: is_only_inline failed: multiplication
inline int is_only_inline(int a) { return a * a; }

// expect: fill proved bounded
void fill(void* start, size_t size) {
    for (size_t index = 0; index < size; ++index) ((char*)start)[index] = 0;
}
