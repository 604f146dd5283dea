#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: jfence::Allocator = jfence::Allocator;

fn main() -> std::process::ExitCode {
    jfence::main()
}
