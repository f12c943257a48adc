// Owning the library's objects, and failing with its messages.
using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Bpt
{
    /// <summary>A failed call, with the library's message.</summary>
    public sealed class BptException : Exception
    {
        /// <summary>What kind of failure it was.</summary>
        public Status Status { get; }

        BptException(Status status, string message) : base(message) => Status = status;

        /// <summary>Throws unless a call of <see cref="Native"/> succeeded.</summary>
        public static void Check(Status status)
        {
            if (status != Status.Ok) throw new BptException(status, Library.ErrorMessage());
        }
    }

    /// <summary>
    /// An object of the library's, freed by Dispose or by the garbage collector. Threads may share
    /// one: their calls take turns.
    /// </summary>
    public abstract class Handle : SafeHandle
    {
        readonly object gate = new object();

        internal Handle(IntPtr pointer) : base(IntPtr.Zero, true) => SetHandle(pointer);

        /// <inheritdoc/>
        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>The handle that owns the object: this one, unless the object is borrowed.</summary>
        internal virtual Handle Owner => this;

        /// <summary>Read while the owner is held.</summary>
        internal virtual IntPtr Pointer => handle;

        internal abstract void Destroy();

        /// <inheritdoc/>
        protected override bool ReleaseHandle()
        {
            Destroy();
            return true;
        }

        /// <summary>
        /// Keeps an object alive, and other threads out, for the length of a call.
        /// </summary>
        internal static Held Hold(Handle held, string name, bool locked)
        {
            if (held == null) throw new ArgumentNullException(name);
            var added = false;
            held.Owner.DangerousAddRef(ref added);
            if (locked) Monitor.Enter(held.Owner.gate);
            return new Held(held, locked);
        }

        internal struct Held : IDisposable
        {
            readonly Handle held;
            readonly bool locked;

            internal Held(Handle held, bool locked)
            {
                this.held = held;
                this.locked = locked;
            }

            internal IntPtr Pointer => held.Pointer;

            public void Dispose()
            {
                if (locked) Monitor.Exit(held.Owner.gate);
                held.Owner.DangerousRelease();
            }
        }
    }
}
