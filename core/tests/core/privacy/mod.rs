//! Private stays private: markers are planted in everything that a user supplies, and looked for in
//! all that is shared.

mod goal;
mod ids;
mod lab;
mod markers;
mod shared;
mod study;
