// Keeps the temporary files of a run together, so that none outlives it.
#pragma once

namespace assay {

// Points TMPDIR at a new folder, which goes once this process and all its descendants have ended, even by a signal.
void use_scratch_folder();

} // namespace assay
