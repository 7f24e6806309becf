mod lfs;
pub mod system;
