// The engine's half of `framewise check`, for any controller in C#. Copy this file into your project.
// It needs System.Runtime.Serialization, which .NET, Mono and Unity all have.
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.Serialization;
using System.Runtime.Serialization.Json;

namespace Framewise
{
    /// <summary>In both, lengths are metres, X is to the right and Y is up.</summary>
    public enum Handedness
    {
        /// <summary>Ahead is -Z, as in the protocol, Godot and MonoGame.</summary>
        Right,
        /// <summary>Ahead is +Z, as in Unity.</summary>
        Left,
    }

    /// <summary>In the engine's own axes, like everything that it is given and gives back.</summary>
    public struct Vec3
    {
        public double X, Y, Z;

        public Vec3(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    public sealed class Box
    {
        public Vec3 Center;
        public Vec3 Size;
        /// <summary>Radians about X through the centre. Positive turns +Y towards +Z, and so lowers the +Z end.</summary>
        public double Pitch;
        public bool Climbable;
    }

    public sealed class StepInput
    {
        /// <summary>In the world: level, and of length 0 or 1.</summary>
        public Vec3 Move;
        /// <summary>The profile's words, such as "walk" or "sprint".</summary>
        public ICollection<string> Hold;
        /// <summary>For this step alone.</summary>
        public ICollection<string> Press;
    }

    public class Trial
    {
        public string Id;
        public string Body;
        public IList<string> Needs;
        public IList<Box> Boxes;
        public double? WaterLevel;
        /// <summary>The feet.</summary>
        public Vec3 Start;
        /// <summary>Null for a full meter.</summary>
        public double? StartStamina;
        /// <summary>The body's or the move's values under --send-table, or else null.</summary>
        public IDictionary<string, double> Sent;
    }

    public enum Target { None, Hit, Block }

    /// <summary>One move, pressed once. In a cancel trial, Cancel is then pressed on every step.</summary>
    public sealed class AttackTrial : Trial
    {
        public string Character;
        public string Attack;
        /// <summary>What stands within reach.</summary>
        public Target Target;
        public string Cancel;
    }

    public struct Sample
    {
        /// <summary>The feet.</summary>
        public Vec3 Position;
        public double? Stamina;
        public string State;
    }

    public struct AttackSample
    {
        /// <summary>The attacker cannot act.</summary>
        public bool Busy;
        /// <summary>Seconds that the attacker's animation has played. It starts again with each action.</summary>
        public double Clock;
        /// <summary>The hit landed in this step.</summary>
        public bool Contact;
        /// <summary>The target cannot act. Without it, the checks of advantage are skipped.</summary>
        public bool? Stun;
    }

    /// <summary>
    /// Read is called once after each Step. They are apart so that an engine's own loop can run a frame between them.
    /// One that is IDisposable is disposed of when its trial ends.
    /// </summary>
    public interface ISimulation<TSample>
    {
        void Step(StepInput input, double seconds);
        TSample Read();
    }

    public abstract class Engine
    {
        /// <summary>A trial that needs anything else is answered as unsupported, and its checks are skipped.</summary>
        public abstract IEnumerable<string> Supports { get; }

        public abstract Handedness Handedness { get; }

        /// <summary>Builds the trial's world with the body in it, or gives null for a body that the engine lacks.</summary>
        public virtual ISimulation<Sample> Start(Trial trial) => null;

        /// <summary>The same for a trial that needs "attack": the character and its target, or null for a move that it lacks.</summary>
        public virtual ISimulation<AttackSample> StartAttack(AttackTrial trial) => null;
    }

    /// <summary>One run of a file of trials.</summary>
    public sealed class Adapter
    {
        private readonly Engine engine;
        private readonly TrialsJson request;
        /// <summary>What Z is multiplied by, on the way in and on the way out.</summary>
        private readonly int mirror;

        public Adapter(Engine engine, string trialsFile)
        {
            this.engine = engine;
            mirror = engine.Handedness == Handedness.Left ? -1 : 1;
            using (Stream file = File.OpenRead(trialsFile))
                request = (TrialsJson)SerializerOf(typeof(TrialsJson)).ReadObject(file);
            if (request.format != 1)
                throw new InvalidDataException($"these trials are of format {request.format}; this helper reads format 1");
        }

        public double StepSeconds => request.stepSeconds;

        /// <summary>The trial that is being played, for an error's message.</summary>
        public string TrialId { get; private set; }

        /// <summary>The whole of an adapter's Main, which is run as `adapter.exe {trials} {traces}`. It gives the exit status.</summary>
        public static int Serve(Engine engine, string[] files)
        {
            Adapter adapter = null;
            try
            {
                if (files.Length != 2) throw new ArgumentException("expected two arguments: {trials} {traces}");
                adapter = new Adapter(engine, files[0]);
                IEnumerator steps = adapter.Play(files[1]);
                while (steps.MoveNext()) { }
                return 0;
            }
            catch (Exception error)
            {
                Console.Error.WriteLine(adapter?.TrialId == null ? error.Message : $"in the trial {adapter.TrialId}: {error}");
                return 1;
            }
        }

        /// <summary>Yields between each Step and its Read, and writes the traces at its end.</summary>
        public IEnumerator Play(string tracesFile)
        {
            List<TraceJson> traces = new List<TraceJson>();
            foreach (TrialJson trial in request.trials)
            {
                TrialId = trial.id;
                TraceJson trace = new TraceJson { id = trial.id, unsupported = true };
                traces.Add(trace);
                if (trial.needs.Except(engine.Supports).Any()) continue;
                IEnumerator steps = trial.attack == null
                    ? Simulate(engine.Start(MotionOf(trial)), trial, trace, Record)
                    : Simulate(engine.StartAttack(AttackOf(trial)), trial, trace, Record);
                while (steps.MoveNext()) yield return null;
            }
            TrialId = null;
            using (Stream file = File.Create(tracesFile))
                SerializerOf(typeof(TracesJson)).WriteObject(file, new TracesJson { format = 1, traces = traces });
        }

        private IEnumerator Simulate<TSample>(
            ISimulation<TSample> simulation, TrialJson trial, TraceJson trace, Action<TraceJson, List<TSample>> record)
        {
            if (simulation == null) yield break;
            using (simulation as IDisposable)
            {
                List<TSample> samples = new List<TSample>();
                foreach (StepInput input in InputsOf(trial))
                {
                    simulation.Step(input, StepSeconds);
                    yield return null;
                    samples.Add(simulation.Read());
                }
                trace.unsupported = false;
                record(trace, samples);
            }
        }

        private IEnumerable<StepInput> InputsOf(TrialJson trial)
        {
            Dictionary<int, InputJson> given = trial.inputs.ToDictionary(each => each.step);
            InputJson last = new InputJson { move = new double[2], hold = new string[0] };
            for (int step = 0; step < trial.steps; ++step)
            {
                if (given.ContainsKey(step)) last = given[step];
                yield return new StepInput
                {
                    Move = new Vec3(last.move[0], 0, mirror * last.move[1]),
                    Hold = last.hold,
                    Press = given.ContainsKey(step) ? last.press : new string[0],
                };
            }
        }

        private void Record(TraceJson trace, List<Sample> samples)
        {
            trace.position = samples.ConvertAll(
                each => new[] { Written(each.Position.X), Written(each.Position.Y), Written(mirror * each.Position.Z) });
            if (samples.Any(each => each.Stamina.HasValue)) trace.stamina = samples.ConvertAll(each => Written(each.Stamina));
            if (samples.Any(each => each.State != null)) trace.state = samples.ConvertAll(each => each.State);
        }

        private void Record(TraceJson trace, List<AttackSample> samples)
        {
            trace.busy = samples.ConvertAll(each => each.Busy);
            trace.clock = samples.ConvertAll(each => Written(each.Clock));
            trace.contact = samples.ConvertAll(each => each.Contact);
            if (samples.Any(each => each.Stun.HasValue)) trace.stun = samples.ConvertAll(each => each.Stun ?? false);
        }

        // JSON has no infinity. framewise reports a null with its trial and its step.
        private static double? Written(double? number) =>
            number.HasValue && !double.IsNaN(number.Value) && !double.IsInfinity(number.Value) ? number : null;

        private Trial MotionOf(TrialJson json) => Filled(new Trial { Sent = Find(request.table, json.body) }, json);

        private AttackTrial AttackOf(TrialJson json) => Filled(new AttackTrial
        {
            Character = json.character,
            Attack = json.attack,
            Target = json.target == null ? Target.None : json.target == "block" ? Target.Block : Target.Hit,
            Cancel = json.cancel,
            Sent = Find(Find(request.moves, json.character), json.attack),
        }, json);

        private TTrial Filled<TTrial>(TTrial trial, TrialJson json) where TTrial : Trial
        {
            trial.Id = json.id;
            trial.Body = json.body;
            trial.Needs = json.needs;
            trial.Boxes = Array.ConvertAll(json.world.boxes, box => new Box
            {
                Center = PointOf(box.center),
                Size = new Vec3(box.size[0], box.size[1], box.size[2]),
                Pitch = mirror * box.pitch,
                Climbable = box.climbable,
            });
            trial.WaterLevel = json.world.waterLevel;
            trial.Start = PointOf(json.start);
            trial.StartStamina = json.startStamina;
            return trial;
        }

        private Vec3 PointOf(double[] numbers) => new Vec3(numbers[0], numbers[1], mirror * numbers[2]);

        private static TValue Find<TValue>(Dictionary<string, TValue> values, string key) where TValue : class =>
            values != null && values.ContainsKey(key) ? values[key] : null;

        // It reads and writes numbers the same way in every culture.
        private static DataContractJsonSerializer SerializerOf(Type type) =>
            new DataContractJsonSerializer(type, new DataContractJsonSerializerSettings { UseSimpleDictionaryFormat = true });

        // The two files, with the protocol's own keys and axes. Only the serializer assigns those that are read.
#pragma warning disable 0649
        [DataContract]
        private sealed class TrialsJson
        {
            [DataMember] public int format;
            [DataMember] public double stepSeconds;
            [DataMember] public TrialJson[] trials;
            [DataMember] public Dictionary<string, Dictionary<string, double>> table;
            [DataMember] public Dictionary<string, Dictionary<string, Dictionary<string, double>>> moves;
        }

        [DataContract]
        private sealed class TrialJson
        {
            [DataMember] public string id, body, character, attack, target, cancel;
            [DataMember] public string[] needs;
            [DataMember] public int steps;
            [DataMember] public WorldJson world;
            [DataMember] public double[] start;
            [DataMember] public double? startStamina;
            [DataMember] public InputJson[] inputs;
        }

        [DataContract]
        private sealed class WorldJson
        {
            [DataMember] public BoxJson[] boxes;
            [DataMember] public double? waterLevel;
        }

        [DataContract]
        private sealed class BoxJson
        {
            [DataMember] public double[] center, size;
            [DataMember] public double pitch;
            [DataMember] public bool climbable;
        }

        [DataContract]
        private sealed class InputJson
        {
            [DataMember] public int step;
            [DataMember] public double[] move;
            [DataMember] public string[] hold, press;
        }
#pragma warning restore 0649

        [DataContract]
        private sealed class TracesJson
        {
            [DataMember] public int format;
            [DataMember] public List<TraceJson> traces;
        }

        [DataContract]
        private sealed class TraceJson
        {
            [DataMember] public string id;
            [DataMember(EmitDefaultValue = false)] public bool unsupported;
            [DataMember(EmitDefaultValue = false)] public List<double?[]> position;
            [DataMember(EmitDefaultValue = false)] public List<double?> stamina, clock;
            [DataMember(EmitDefaultValue = false)] public List<string> state;
            [DataMember(EmitDefaultValue = false)] public List<bool> busy, contact, stun;
        }
    }
}
