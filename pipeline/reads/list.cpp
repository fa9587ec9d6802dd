// The one list of the kinds of read.
#include "pipeline/spec/spec_keys.h"

namespace framewise {

ReadKind hitlag_read();
ReadKind cues_read();
ReadKind count_read();
ReadKind move_read();
ReadKind motion_read();
ReadKind stretches_read();
ReadKind lens_read();
ReadKind timed_run_read();
ReadKind meter_read();

const SpecFormat& built_in_spec_format() {
    // Kinds are prepared, and their results are written, in this order. A count needs the hitlag and the cues first.
    static const SpecFormat format({
        hitlag_read(),
        cues_read(),
        count_read(),
        move_read(),
        motion_read(),
        stretches_read(),
        lens_read(),
        timed_run_read(),
        meter_read(),
    });
    return format;
}

}  // namespace framewise
