// What __builtin_cpu_supports reads. It is arbitrary, so that every path of a dispatching function is checked.
extern "C" {

[[clang::annotate("assay.arbitrary")]] unsigned __cpu_model[4];
[[clang::annotate("assay.arbitrary")]] unsigned __cpu_features2[3];

int __cpu_indicator_init() { return 0; }
}
