//! The module `lifescope._native`. What people call is the Python beside it, in `lifescope/`.

mod analysis;
mod error;
mod pattern;
mod reading;
mod running;
mod script;
mod work;

#[pyo3::pymodule(name = "_native")]
mod native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::analysis::{Search, census, identify, settled};
    #[pymodule_export]
    use crate::error::LimitError;
    #[pymodule_export]
    use crate::pattern::Pattern;
    #[pymodule_export]
    use crate::reading::{built_in_names, from_cells, from_rows, read, read_bytes, under};
    #[pymodule_export]
    use crate::running::{advanced, populations};
    #[pymodule_export]
    use crate::script::Script;
    #[pymodule_export]
    use crate::work::{memory_limit, set_memory_limit};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::work::note_first_process();
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
