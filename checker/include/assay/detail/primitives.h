/* Those of primitives.hpp that C needs. This includes nothing, so that it can come before any program. */
#pragma once

typedef __SIZE_TYPE__ AssaySize;
#ifdef __cplusplus
typedef bool AssayBool;
extern "C" {
#else
typedef _Bool AssayBool;
#endif

/* Only a replay has these two. */
AssayBool __assay_offer_harness(void (*harness)(void));
void __assay_check_assumptions(void);

void __assay_input(void* target, AssaySize size, unsigned bits, AssayBool is_signed);
void __assay_input_words(void* target, AssaySize count, AssaySize size, AssayBool is_signed);
AssaySize __assay_pick(AssaySize most);
AssaySize __assay_bound(int kind);
void __assay_punctuate(char mark, const char* name);
void __assay_note(const char* name, const char* text);
void __assay_trust(const char* what, const char* name);
void* __assay_lasting_storage(AssaySize size, AssaySize alignment);
void __assay_leave_out_faults(AssayBool is_on);
AssayBool __assay_can_access(const volatile void* pointer, AssaySize size, AssaySize alignment, AssayBool write);
void __assay_suppose(AssayBool holds);
void __assay_assume(unsigned char holds);

#ifdef __cplusplus
}
#endif
