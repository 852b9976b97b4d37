// The checker learns of some faults only from the sanitizers' traps, so a function may not opt out of those.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/Basic/Sanitizers.h>

namespace assay {

// Leaves only the opt-outs from checks on behaviour that is defined.
inline void restore_traps(clang::Decl& declaration) {
    using namespace clang;
    if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(declaration)) {
        for (Decl* member : cast<DeclContext>(declaration).noload_decls()) restore_traps(*member);
    }
    llvm::SmallVector<llvm::StringRef> kept;
    for (const NoSanitizeAttr* opt_out : declaration.specific_attrs<NoSanitizeAttr>()) {
        serializeSanitizerSet(
            {opt_out->getMask() & (SanitizerKind::UnsignedIntegerOverflow | SanitizerKind::ImplicitConversion)}, kept);
    }
    declaration.dropAttr<NoSanitizeAttr>();
    if (!kept.empty())
        declaration.addAttr(NoSanitizeAttr::CreateImplicit(declaration.getASTContext(), kept.data(), kept.size()));
}

} // namespace assay
