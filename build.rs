//! The built-in lab is compiled in, so a new chapter or golden must rebuild the binary.

fn main() {
    println!("cargo::rerun-if-changed=chapters");
    println!("cargo::rerun-if-changed=golden");
}
