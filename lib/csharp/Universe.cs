// What Universe and Config have beyond their generated methods.
using System;
using System.Runtime.InteropServices;

namespace Bpt
{
    public sealed unsafe partial class Config
    {
        /// <summary>Sets parameters from texts such as "seed=7".</summary>
        public void SetAll(params string[] settings)
        {
            foreach (var setting in settings)
            {
                var parts = setting.Split(new[] { '=' }, 2);
                if (parts.Length < 2)
                    throw new ArgumentException($"\"{setting}\" is not NAME=VALUE",
                        nameof(settings));
                Set(parts[0], parts[1]);
            }
        }

        /// <summary>The parameter table.</summary>
        public static Parameter[] Parameters()
        {
            var all = new Parameter[Library.ParameterCount()];
            for (uint i = 0; i < all.Length; i++) all[i] = *Native.bpt_parameter_at(i);
            return all;
        }
    }

    public sealed unsafe partial class Universe
    {
        delegate int Reader<T>(Span<T> rows);

        /// <summary>Makes a universe from settings such as "seed=7" and "level=28".</summary>
        public static Universe Create(params string[] settings)
        {
            using (var config = Bpt.Config.Create())
            {
                config.SetAll(settings);
                return Create(config);
            }
        }

        /// <summary>A copy of its config.</summary>
        public Config Config()
        {
            var copy = Bpt.Config.Create();
            using (var held = Hold(this, "universe", true))
                Native.bpt_config_assign(copy.Pointer, Native.bpt_universe_config(held.Pointer));
            return copy;
        }

        /// <summary>A snapshot in a new array.</summary>
        public byte[] Snapshot()
        {
            using (Hold(this, "universe", true))
            {
                var bytes = new byte[SnapshotSize()];
                Snapshot(bytes);
                return bytes;
            }
        }

        /// <summary>
        /// Replaces the data field, before the Physical Nova. Each cell has three bytes of sRGB and
        /// an amount; an empty span keeps the painting's colours, or makes the amounts even.
        /// </summary>
        public void SetField(ReadOnlySpan<byte> rgb, ReadOnlySpan<float> amount)
        {
            var cells = amount.IsEmpty ? rgb.Length / 3 : amount.Length;
            if (!rgb.IsEmpty) Marshalling.Require(rgb.Length, 3.0 * cells, nameof(rgb));
            using (var held = Hold(this, "universe", true))
            fixed (byte* colours = &MemoryMarshal.GetReference(rgb))
            fixed (float* amounts = &MemoryMarshal.GetReference(amount))
                BptException.Check(Native.bpt_universe_set_field(held.Pointer,
                    rgb.IsEmpty ? null : colours, amount.IsEmpty ? null : amounts, (UIntPtr)cells));
        }

        /// <summary>
        /// The Cartesian place of each row: of bodies, wells, galaxies or events.
        /// </summary>
        public void Cartesian<T>(ReadOnlySpan<T> rows, Span<Cartesian> places) where T : struct
        {
            Marshalling.Require(places.Length, rows.Length, nameof(places));
            if (rows.IsEmpty) return;
            var bytes = MemoryMarshal.AsBytes(rows);
            using (var held = Hold(this, "universe", true))
            fixed (byte* record = Marshalling.Utf8(typeof(T).Name, nameof(T)))
            fixed (byte* from = &MemoryMarshal.GetReference(bytes))
            fixed (Cartesian* to = &MemoryMarshal.GetReference(places))
                BptException.Check(Native.bpt_universe_cartesian_sized(held.Pointer, record, from,
                    (UIntPtr)rows.Length, (UIntPtr)(bytes.Length / rows.Length), to,
                    (UIntPtr)sizeof(Cartesian)));
        }

        T[] ReadAll<T>(Reader<T> read)
        {
            using (Hold(this, "universe", true))
            {
                var rows = new T[read(Span<T>.Empty)];
                read(rows);
                return rows;
            }
        }
    }
}
