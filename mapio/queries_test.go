package mapio_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/mapio"
)

// queryLists each hold the query from 1,2 to 3,4.
var queryLists = map[string]mapio.Query{
	"x1 x2 y1 y2\n1 3 2 4":                                           {Line: 2},
	"x2,y2,x1,y1\r\r\n3,4,1,2\x1a":                                   {Line: 2},
	"goal_x,goal_y,start_x,start_y\n3,4,1,2":                         {Line: 2},
	"End Y;End X;Start Y;Start X;;\n4;3;2;1;;":                       {Line: 2},
	"gx gy sx sy\n3 4 1 2":                                           {Line: 2},
	"ex,ey,sx,sy\n3 4 1 2":                                           {Line: 2},
	"targetX,targetY,x,y\n3,4,1,2":                                   {Line: 2},
	"r1 c1 r2 c2\n2 1 4 3":                                           {Line: 2},
	"src_row,src_col,dst_row,dst_col\n2,1,4,3":                       {Line: 2},
	"bx by ax ay\n3 4 1 2":                                           {Line: 2},
	"xa yb xc yd\n1 2 3 4":                                           {Line: 2},
	"enemy_x enemy_y player_x player_y\n1 2 3 4":                     {Line: 2},
	",index,key,x1,y1,x2,y2,why\n0,5,6,1,2,3,4,\"far, #1\"":          {Line: 2},
	"map_x,map_y,toX,toY,fromX,fromY\n9,9,3,4,1,2":                   {Line: 2},
	"# y1 x1 y2 x2\n2 1 4 3":                                         {Line: 2},
	"# the x1 and y1, then x2 and y2\n1 2 3 4":                       {Line: 2},
	"exit_x exit_y entrance_x entrance_y\n3 4 1 2":                   {Line: 2},
	"y1 x1 y2 x2 # rows first\n2 1 4 3":                              {Line: 2},
	"# columns: y1 x1 y2 x2\n2 1 4 3":                                {Line: 2},
	"# 4 rows, 4 cols\n1 2 3 4":                                      {Line: 2},
	"sep=;\nWeek 12\n\nname;x1;y1;x2;y2\nTotal;1;2;3;4":              {Line: 5},
	"```csv\n1,2,3,4\n```":                                           {Line: 2},
	"To the well from home\nto_x to_y from_x from_y\n3 4 1 2":        {Line: 3},
	"Deliveries\n1 2 3 4":                                            {Line: 2},
	"\"the\nname\",x1,y1,x2,y2\n\"old\r\n\n# \"\"mill\"\"\",1,2,3,4": {Line: 3},
	"size,x1,y1,x2,y2\n12\" pipe,1,2,3,4":                            {Line: 2},
	"1 2 3 4":                                                        {Line: 1},
	"# far\r\n\r\n 1,2  3,4 # why\r\n":                               {Line: 3},
	"from_x;from_y;to_x;to_y\r\"1\";2.0;3;4e0;\r;;;":                 {Line: 2},
	toUTF16("x1\ty1\tx2\ty2\n1\t2\t3\t4\n", false):                   {Line: 2},
	"version 1\n7\tmy maps/a.map\t9\t8\t1\t2\t3\t4\t2.5":             {Line: 2, Length: 2.5, MapSize: image.Pt(9, 8)},
	"version 1.0\n\n7 a.map 9 8 1 2 3 4 2.50\n\n":                    {Line: 3, Length: 2.5, MapSize: image.Pt(9, 8)},
}

func TestQueries(t *testing.T) {
	for input, want := range queryLists {
		want.From, want.To = image.Pt(1, 2), image.Pt(3, 4)
		if got, err := mapio.ReadQueries(strings.NewReader(input), nil); err != nil || !slices.Equal(got, []mapio.Query{want}) {
			t.Errorf("%q: got %v, %v", input, got, err)
		}
	}
}

func TestAMethodMayBeCalledMean(t *testing.T) {
	if got, err := mapio.ReadQueries(strings.NewReader("x1,y1,x2,y2,how\n0,0,1,1,max\n0,0,1,1,mean"), nil); err != nil || len(got) != 2 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestQueryRefusals(t *testing.T) {
	for input, want := range map[string]string{
		"0 0 1 1\n\n0 0 1":                                 "line 3 … four numbers",
		"Goal,,Start,\nx,y,x,y\n0,0,1,1":                   "line 1 … the goal comes first",
		"goal start\n0 0 1 1":                              "line 1 … the goal comes first",
		"row/col\n0 0 1 1":                                 "line 1 … name the columns",
		"name,x1,y1,x2,y2\na,0,0,1,1\nTotal (1),0,0,1,1":   `line 3 … may sum up`,
		"Week 12\n0 0 1 1":                                 "line 1 … four numbers",
		"name,x1,y1,x2,y2\n\"a\nb\",0,0,1,1\nSUM:,0,0,1,1": `line 4 … "SUM:" may sum up`,
		"name,x1,y1,x2,y2\n\"a,0,0,1,1\nb,0,0,1,1":         "line 2 … never closed",
		"Deliveries":                                       "line 1 … four numbers",
		"0 0 1 1 1":                                        "line 1 … four numbers",
		"0,0,,1,1":                                         "line 1 … empty",
		"#REF!,0,1,1":                                      "line 1 … spreadsheet",
		"0 0 1 a":                                          `line 1 … "a"`,
		"0 0 1 1.5":                                        "--world",
		"0 0 1 1e30":                                       "outside any map",
		"a,b,c,d\n0 0 1 1":                                 "line 1 … name the columns x1, y1, x2 and y2",
		"id,x1,y1,x2,y2\n0,0,1,1":                          "line 2 … names 5 columns … has 4",
		"goal_x goal_ypos from_xpos from_y":                "line 1 … opens with the goal",
		"x1,y1,x2,y2,x3,y3":                                "line 1 … more than one",
		"to_x to_y goal_x goal_y":                          "line 1 … two goals",
		"7\ta.map\t9\t8\t1\t2\t3\t4\t2.5":                  `line 1 … lacks … "version 1"`,
		strings.Repeat("1", 1<<25):                         "line 1 … too long",
		"version 1\n0 a.map 2 2 0 0 1":                     "line 2 … 9 fields",
	} {
		_, err := mapio.ReadQueries(strings.NewReader(input), nil)
		checkError(t, err, want)
	}
}

func TestScanningQueriesStopsWhenAskedTo(t *testing.T) {
	count := 0
	for _, err := range mapio.ScanQueries(endless("0 0 1 1\n"), nil) {
		if count++; err != nil || count == 3 {
			break
		}
	}
	if count != 3 {
		t.Errorf("got %d queries", count)
	}
}

func TestQueriesInMetres(t *testing.T) {
	world := &mapio.World{Resolution: 0.5, OriginX: -1, Size: image.Pt(4, 3)}
	got := must(mapio.ReadQueries(strings.NewReader("-0.9 0.1 0.9 1.4"), world))
	if want := (mapio.Query{From: image.Pt(0, 2), To: image.Pt(3, 0), Line: 1}); got[0] != want {
		t.Errorf("got %v, want %v", got, want)
	}
	for input, want := range map[string]string{"0 0 0 9": "line 1 … outside", "version 1": "--world", "0,5;0,5": "decimal"} {
		_, err := mapio.ReadQueries(strings.NewReader(input), world)
		checkError(t, err, want)
	}
}
