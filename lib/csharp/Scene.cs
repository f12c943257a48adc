// Emitting frames into arrays that are kept from one frame to the next.
using System;

namespace Bpt
{
    /// <summary>
    /// The arrays that frames are written to. They grow when a frame does not fit, and otherwise
    /// emitting makes no garbage. Each span holds the last frame's items until the next is emitted.
    /// </summary>
    public sealed class FrameBuffers
    {
        internal Point[] points = new Point[0];
        internal PointSource[] sources = new PointSource[0];
        internal Sprite[] sprites = new Sprite[0];
        internal LineVertex[] lineVertices = new LineVertex[0];
        internal Counts written;
        readonly bool withSources;

        /// <param name="withSources">Whether to learn where each point comes from.</param>
        public FrameBuffers(bool withSources = false) => this.withSources = withSources;

        /// <summary>Stars, gas, wells and data.</summary>
        public ReadOnlySpan<Point> Points => First(points, written.Points);

        /// <summary>One for each point, if they were asked for.</summary>
        public ReadOnlySpan<PointSource> Sources => First(sources,
            withSources ? written.Points : 0);

        /// <summary>Flashes, disks and the novas.</summary>
        public ReadOnlySpan<Sprite> Sprites => First(sprites, written.Sprites);

        /// <summary>Two for each line.</summary>
        public ReadOnlySpan<LineVertex> LineVertices => First(lineVertices, written.LineVertices);

        /// <summary>
        /// The whole array behind <see cref="Points"/>, for an engine that takes an array and a
        /// count.
        /// </summary>
        public Point[] PointArray => points;

        /// <summary>The whole array behind <see cref="Sprites"/>, likewise.</summary>
        public Sprite[] SpriteArray => sprites;

        static ReadOnlySpan<T> First<T>(T[] items, uint count) => new ReadOnlySpan<T>(items, 0,
            (int)count);

        // With room to spare, since the need creeps up through a run.
        static void Grow<T>(ref T[] items, uint needed)
        {
            if (items.Length < needed) items = new T[needed + needed / 4];
        }

        internal void MakeRoom(Counts room)
        {
            written = default(Counts);
            // Sources first, so that they are never the shorter if memory runs out.
            Grow(ref sources, withSources ? room.Points : 0);
            Grow(ref points, room.Points);
            Grow(ref sprites, room.Sprites);
            Grow(ref lineVertices, room.LineVertices);
        }
    }

    public sealed unsafe partial class Scene
    {
        /// <summary>
        /// Fills the buffers, dropping nothing, and returns the rest of the frame.
        /// </summary>
        public Frame Emit(in View view, FrameBuffers into)
        {
            using (var held = Hold(this, "scene", true))
            {
                var frame = Emit(held.Pointer, view, into);
                var dropped = frame.Dropped;
                if ((dropped.Points | dropped.Sprites | dropped.LineVertices) == 0) return frame;
                into.MakeRoom(Room(view));
                return Emit(held.Pointer, view, into);
            }
        }

        static Frame Emit(IntPtr scene, View view, FrameBuffers into)
        {
            var frame = Frame.Default;
            var buffers = Buffers.Default;
            buffers.Capacity.Points = (uint)into.points.Length;
            buffers.Capacity.Sprites = (uint)into.sprites.Length;
            buffers.Capacity.LineVertices = (uint)into.lineVertices.Length;
            fixed (Point* points = into.points)
            fixed (PointSource* sources = into.sources)
            fixed (Sprite* sprites = into.sprites)
            fixed (LineVertex* lineVertices = into.lineVertices)
            {
                buffers.Points = (IntPtr)points;
                buffers.Sources = (IntPtr)sources;
                buffers.Sprites = (IntPtr)sprites;
                buffers.LineVertices = (IntPtr)lineVertices;
                BptException.Check(Native.bpt_scene_emit_sized(scene, &view, &buffers, &frame,
                    (UIntPtr)sizeof(PointSource)));
            }
            into.written = frame.Written;
            return frame;
        }
    }
}
