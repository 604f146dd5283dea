//! The native methods of `jfence.internal.Vm`, which says what each does, and the table of their effects.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::classfile::MethodRef;
use crate::name::{Name, name};

/// What a native may do to memory, as the optimiser and the barrier pass must assume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touches {
    /// Plain loads, and stores to what it makes. It neither waits nor runs the program's code.
    Plain,
    /// As `Plain`, and it stores to the elements of an array.
    Elements,
    /// Only the machine's own state, such as an object's header. It acquires nothing.
    Machine,
    Anything,
}

/// How compiled code calls a native.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Calling {
    /// It neither throws, allocates nor blocks, and so is a plain C function.
    Leaf,
    Service,
}

macro_rules! natives {
    ($($(#[$doc:meta])* $topic:ident($kind:ident) { $($native:ident $name:literal $touches:ident $calling:ident,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Native {
            $($topic($kind),)*
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub enum $kind {
                $($native,)*
            }
        )*

        impl Native {
            const ALL: &[Native] = &[$($(Native::$topic($kind::$native),)*)*];

            fn row(self) -> (&'static str, Touches, Calling) {
                match self {
                    $($(Native::$topic($kind::$native) => ($name, Touches::$touches, Calling::$calling),)*)*
                }
            }
        }
    };
}

natives! {
    Object(OnObject) {
        IdentityHashCode "identityHashCode" Machine Leaf,
        Copy "copy" Plain Service,
        NewArray "newArray" Plain Service,
        ArrayLength "arrayLength" Plain Service,
        CopyElements "copyElements" Elements Leaf,
        Intern "intern" Anything Service,
        ElementOffset "elementOffset" Anything Service,
        Backtrace "backtrace" Plain Service,
        DescribeFrame "describeFrame" Anything Service,
        DescribeNull "describeNull" Anything Service,
        CallerClass "callerClass" Anything Service,
        Refer "refer" Anything Service,
        TakeCleared "takeCleared" Anything Service,
        AllocateMemory "allocateMemory" Anything Service,
        FreeMemory "freeMemory" Anything Service,
        IsExploring "isExploring" Plain Service,
    }

    /// Those that [`Program::reflect`](super::Program::reflect) answers for every machine.
    Question(Question) {
        ClassName "className" Anything Service,
        SimpleName "simpleName" Anything Service,
        ClassFlags "classFlags" Anything Service,
        Superclass "superclass" Anything Service,
        ComponentType "componentType" Machine Leaf,
        ArrayType "arrayType" Anything Service,
        PrimitiveClass "primitiveClass" Anything Service,
        TypeCode "typeCode" Machine Leaf,
        IsSubtype "isSubtype" Machine Leaf,
        DeclaresInterface "declaresInterface" Anything Service,
        FieldFlags "fieldFlags" Anything Service,
        FieldType "fieldType" Anything Service,
        FindType "findType" Anything Service,
        Describe "describe" Anything Service,
        MemberFlags "memberFlags" Anything Service,
        FindMember "findMember" Anything Service,
        IsPlatform "isPlatform" Anything Service,
        Invoker "invoker" Anything Service,
        ProxyClass "proxyClass" Anything Service,
        Resource "resource" Anything Service,
        JdkFile "jdkFile" Anything Service,
        Property "property" Anything Service,
    }

    /// Those on classes whose answers depend on the machine.
    Class(OnClass) {
        Initialise "initialise" Anything Service,
        AssertionsEnabled "assertionsEnabled" Anything Service,
        FieldOffset "fieldOffset" Anything Service,
        Allocate "allocate" Anything Service,
    }

    Thread(OnThread) {
        HoldsLock "holdsLock" Machine Leaf,
        MonitorWait "monitorWait" Anything Service,
        MonitorNotify "monitorNotify" Machine Leaf,
        CurrentThread "currentThread" Plain Service,
        Start "start" Anything Service,
        IsAlive "isAlive" Anything Service,
        LiveThreads "liveThreads" Anything Service,
        ThreadState "threadState" Anything Service,
        Join "join" Anything Service,
        Sleep "sleep" Anything Service,
        YieldNow "yieldNow" Anything Service,
        BackOff "backOff" Anything Service,
        Interrupt "interrupt" Anything Service,
        IsInterrupted "isInterrupted" Anything Leaf,
        Park "park" Anything Service,
        Unpark "unpark" Anything Service,
    }

    Process(OnProcess) {
        Write "write" Anything Service,
        Flush "flush" Anything Service,
        Read "read" Anything Service,
        Exit "exit" Anything Service,
        NanoTime "nanoTime" Anything Leaf,
        CurrentTimeMillis "currentTimeMillis" Anything Service,
        RandomSeed "randomSeed" Anything Service,
        Salt "salt" Plain Service,
        AvailableProcessors "availableProcessors" Anything Service,
        Collect "collect" Anything Service,
        MaxMemory "maxMemory" Anything Service,
        UsedMemory "usedMemory" Anything Service,
        Environment "environment" Anything Service,
    }

    /// Those that only contracts call, under the model checker.
    Cell(OnCell) {
        Open "openCell" Anything Service,
        Commit "commitCell" Anything Service,
        Leave "leaveCell" Anything Service,
        Block "blockOnCell" Anything Service,
        Waited "waitedOnCell" Machine Service,
        RepeatsTask "repeatsTask" Machine Service,
        EditState "editState" Plain Service,
        Watch "watchCell" Machine Service,
        Holds "holds" Machine Service,
        SetHolds "setHolds" Machine Service,
        ReusesWorker "reusesWorker" Anything Service,
        WakesForNoReason "wakesForNoReason" Anything Service,
    }

    /// Those that only the model checker's own code calls.
    Script(InScript) {
        Begin "begin" Anything Service,
        End "end" Anything Service,
        AwaitActor "awaitActor" Anything Service,
        Adopt "adopt" Anything Service,
        Initialised "initialised" Anything Service,
        Erroneous "erroneous" Anything Service,
        Fail "fail" Anything Service,
        Result "result" Anything Service,
    }
}

impl Native {
    pub fn class() -> Name {
        name!("jfence/internal/Vm")
    }

    /// A native is known by its name alone, so a call's descriptor may say more of its arguments.
    pub fn of(method: MethodRef) -> Option<Native> {
        static NAMED: LazyLock<FxHashMap<Name, Native>> =
            LazyLock::new(|| Native::ALL.iter().map(|&native| (Name::new(native.name()), native)).collect());
        (method.class == Native::class()).then(|| NAMED.get(&method.name).copied())?
    }

    pub fn method(self, descriptor: &str) -> MethodRef {
        MethodRef { class: Native::class(), name: self.name().into(), descriptor: descriptor.into() }
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn touches(self) -> Touches {
        self.row().1
    }

    pub fn calling(self) -> Calling {
        self.row().2
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::classfile::Flags;
    use crate::program::Program;

    #[test]
    fn the_table_has_the_natives_that_the_library_declares() {
        let class = Program::of_source("A.java", "class A {}").unwrap().class(Native::class()).unwrap();
        let natives = class.methods.iter().filter(|method| method.flags.has(Flags::NATIVE));
        let declared: BTreeSet<_> = natives.map(|method| method.name.as_str()).collect();
        assert_eq!(declared, Native::ALL.iter().map(|native| native.name()).collect());
        assert_eq!(declared.len(), Native::ALL.len());
    }
}
