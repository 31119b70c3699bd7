// The shapes that the page shares with package api, and its own state.

type Point = { x: number; y: number };
type Tile = { kind: "floor" | "wall" | "bedrock"; cost: number; strength: number; oneWay?: string };
type Link = { from: Point; to: Point; length: number; price: number };

type Rules = {
  question: string;
  moves: string;
  breakPrice: number;
  jumpPrice: number;
  jumpSpan: number;
  budget: number | null;
  breakLength: number;
  /** Null stands for √2. */
  diagonal: number | null;
  size: number;
};

/** A scene is never changed in place, so undo and the caches can hold on to it. */
type Scene = {
  width: number;
  height: number;
  palette: Tile[];
  cells: Uint16Array<ArrayBuffer>;
  from: Point;
  to: Point;
  rules: Rules;
  problem?: string;
  links: Link[];
  /** Each is a pair of cells. */
  thinWalls: Point[][];
};
/** The engine leaves out what is empty or 0. */
type WireScene = Omit<Scene, "cells" | "links" | "thinWalls"> &
  Partial<Pick<Scene, "links" | "thinWalls">> & { cells: string };
type Opened = { scene: WireScene; view: { methods?: string[]; spent?: number }; notes?: string[] };

type Route = { length: number; spent: number; cells?: number[]; actions?: string };
type Answer = { routes: Route[]; chosen: number; needs?: number; cause?: string; prints?: number; departs?: string };

type Trace = {
  unfit: Record<string, string>;
  entries: { cell: number[]; length: number[]; spent: number[]; parent: number[]; actions: string; rank: number[] };
  visits: { entry: number[]; pushed: number[]; outcomes: string };
  truncated: boolean;
  totalVisits: number;
  peakQueue: number;
  route?: Route;
};

/** What the engine made of a scene: a value, or the error that it gave instead. */
type Outcome<T> = { scene: Scene; value?: T; error?: unknown };

/** A search after some of its visits. Entries are indices of the trace's. */
type Moment = { trace: Trace; visits: number; pushed: number; queue: number[]; peak: number; over: boolean };

/** One side of a cell, from its centre: the way to the next centre, and its two ends, clockwise. */
type Side = { name: string; heading: Point; ends: Point[] };

/** A side of one cell of the map: that cell and its neighbour, and the places of its ends. */
type Border = { name: string; cells: Point[]; ends: Point[] };

/** The shape of the cells. The extent is the place of the far corner of a map of some size. */
type Layout = { sides: Side[]; centre(cell: Point): Point; cellAt(place: Point): Point; extent(size: Point): Point };

/** A drag of a brush, through places on the map. */
type Stroke = { moveTo(place: Point): void; end(): void };

/** The part of the map in view. At zoom 1 it all fits. */
type Camera = { zoom: number; centre: Point };

/** A camera on one canvas: the side of a cell and the map's corner, in its pixels, and the pixels in a CSS pixel. */
type Frame = {
  scale: number;
  left: number;
  top: number;
  width: number;
  height: number;
  density: number;
  layout: Layout;
};

type State = {
  scene: Scene;
  /** None to show the route, one for a replay, two to compare. */
  methods: string[];
  /** Chooses a point of the trade-off curve. */
  spent: number | null;
  answer: Outcome<Answer> | null;
  traces: (Outcome<Trace> | null)[];
  step: number;
  playing: boolean;
  /** Set while another scene is on its way. */
  opening: boolean;
  brush: string;
  tiles: Record<string, Tile>;
  /** What the Link brush draws. */
  link: Pick<Link, "length" | "price">;
  camera: Camera;
  cursor: Point | null;
  language: string;
  theme: string;
};
