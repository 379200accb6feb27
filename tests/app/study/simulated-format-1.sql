-- A study of format 1: two simulated fish, without their photos.
PRAGMA application_id=1179210568;
PRAGMA user_version=1;
BEGIN TRANSACTION;
CREATE TABLE borrowed (sha256 TEXT NOT NULL, points TEXT NOT NULL, photo BLOB NOT NULL);
CREATE TABLE calibration (
        key INTEGER PRIMARY KEY,
        uuid TEXT NOT NULL UNIQUE,
        added_at TEXT NOT NULL,
        simulated INTEGER NOT NULL,
        for_capture INTEGER NOT NULL,
        body TEXT NOT NULL
    );
INSERT INTO "calibration" VALUES(1,'cf0c2644-ef84-46b3-b06b-da469ca049a1','2027-01-02T14:57:38+00:00',1,1,'{
  "version": 1,
  "size_px": [
    2048,
    1536
  ],
  "lens": {
    "focal_px": [
      1999.1757826704275,
      1999.1746390584342
    ],
    "centre_px": [
      1031.4759894584286,
      759.8112358135335
    ],
    "distortion": [
      -0.1271410053698132,
      0.0580700021290714,
      -0.0003715369570193663,
      0.0006147999695575821,
      0.0
    ]
  },
  "plate": {
    "normal": [
      -0.042656744643182545,
      0.030314803198657647
    ],
    "distance_mm": 477.05153320187367
  },
  "rms_px": 0.013371944372349061,
  "views_used": 14,
  "simulated": true
}
');
CREATE TABLE caliper (
        measurement_key INTEGER NOT NULL REFERENCES measurement,
        trait TEXT NOT NULL,
        length_mm REAL NOT NULL CHECK (length_mm > 0),
        PRIMARY KEY (measurement_key, trait)
    ) WITHOUT ROWID;
CREATE TABLE edit_count (
        key INTEGER NOT NULL,
        part TEXT NOT NULL,
        writer INTEGER NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (key, part, writer)
    ) WITHOUT ROWID;
INSERT INTO "edit_count" VALUES(1,'marks',3822214208604666451,1);
INSERT INTO "edit_count" VALUES(1,'note',3822214208604666451,1);
INSERT INTO "edit_count" VALUES(2,'marks',3822214208604666451,1);
CREATE TABLE fish (
        key INTEGER PRIMARY KEY,
        uuid TEXT NOT NULL UNIQUE,
        id TEXT NOT NULL UNIQUE,
        "group" TEXT NOT NULL DEFAULT '',
        tag TEXT NOT NULL DEFAULT '',
        family TEXT NOT NULL DEFAULT '',
        tank TEXT NOT NULL DEFAULT '',
        sex TEXT NOT NULL DEFAULT '',
        note TEXT NOT NULL DEFAULT ''
    );
INSERT INTO "fish" VALUES(1,'60605686-bf77-4ec4-89bd-81ae9de542e2','fish-0001','F2','','','','','模拟');
INSERT INTO "fish" VALUES(2,'23dfdc47-ed77-47f4-8b09-1f50d963b4d5','fish-0002','F3','','','','','');
CREATE TABLE landmark (
        marking_key INTEGER NOT NULL REFERENCES marking,
        name TEXT NOT NULL,
        x_px REAL,
        y_px REAL,
        state TEXT NOT NULL CHECK (state IN ('suggested', 'accepted', 'confirmed', 'moved', 'absent')),
        confidence REAL,
        suggested_x_px REAL,
        suggested_y_px REAL,
        PRIMARY KEY (marking_key, name),
        CHECK ((state = 'absent') = (x_px IS NULL OR y_px IS NULL))
    ) WITHOUT ROWID;
INSERT INTO "landmark" VALUES(1,'anal_base_rear',1.07960015767228969705e+03,4.45802310547231968491e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(1,'body_bottom',7.85745666441833122937e+02,5.13787686966833916828e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(1,'body_top',8.61755809899043583727e+02,7.15596746459466316993e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(1,'eye_front',587.620457759492,7.18177513795957338498e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(1,'fin_bottom',8.33923542622568220433e+02,451.099183130975,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(1,'fin_top',9.13547449903089386642e+02,7.45302079999645457081e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(1,'gill_cover_rear',7.47684628180459071684e+02,6.33410277578791578887e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(1,'head_top_eye',6.27153349353827479703e+02,7.53278140825511286502e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(1,'head_top_gill',7.89423445715130242192e+02,7.38007417092588525499e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(1,'peduncle_bottom',1.21910879104477430699e+03,4.00699694922080823294e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(1,'peduncle_top',1.24642222302989830499e+03,4.55383402041694807828e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(1,'snout_tip',5.33093289226887918647e+02,7.15352071269580164864e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(1,'tail_base',1.30506653894486680659e+03,3.91303748300797963107e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(1,'tail_tip',1.46747840437368040514e+03,3.09779009372026052919e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(2,'anal_base_rear',1.57133954268882325778e+03,785.928288055173,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(2,'body_bottom',1.50861839002743022318e+03,4.69826978148516559473e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(2,'body_top',1.73410217928782367383e+03,4.86036830636549836964e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(2,'eye_front',1.65639328575581680526e+03,2.19707688601608879257e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(2,'fin_bottom',1.46863162009545408183e+03,5.37143860109539900788e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(2,'fin_top',1.78919887981842634866e+03,521.879743453166,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(2,'gill_cover_rear',1.63696997005447065021e+03,3.89449198359774243268e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(2,'head_top_eye',1.6886649475963581608e+03,2.50946783820286839277e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(2,'head_top_gill',1.73408990350425688117e+03,4.0676474762362482807e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(2,'peduncle_bottom',1.60075773203544804348e+03,9.37953711052734888636e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(2,'peduncle_top',1.66292560197761758898e+03,9.34058540171009326485e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(2,'snout_tip',1.62760041017100274985e+03,1.75264916366139800628e+02,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(2,'tail_base',1.64058780468508552986e+03,1.02146323663000862329e+03,'confirmed',NULL,NULL,NULL);
INSERT INTO "landmark" VALUES(2,'tail_tip',1.66123622773834381401e+03,1.21119567238284662384e+03,'confirmed',NULL,NULL,NULL);
CREATE TABLE log (key INTEGER PRIMARY KEY, at TEXT NOT NULL, action TEXT NOT NULL, detail TEXT NOT NULL);
INSERT INTO "log" VALUES(1,'2027-01-02T14:57:40+00:00','edit fish','{"field": "note", "before": {"1": ""}, "after": {"1": "模拟"}}');
CREATE TABLE marking (
        key INTEGER PRIMARY KEY,
        uuid TEXT NOT NULL UNIQUE,
        measurement_key INTEGER NOT NULL REFERENCES measurement,
        marked_by TEXT NOT NULL,
        marked_at TEXT NOT NULL,
        is_primary INTEGER NOT NULL,
        blind INTEGER NOT NULL DEFAULT 0,
        tps_extras TEXT
    );
INSERT INTO "marking" VALUES(1,'6582b8c0-9f0c-4cb3-b7c7-51fc23bd0d6b',1,'simulator','2027-01-02T14:57:39+00:00',1,0,NULL);
INSERT INTO "marking" VALUES(2,'7fbf7f8f-c55c-499a-917c-294303f4b648',2,'simulator','2027-01-02T14:57:40+00:00',1,0,NULL);
CREATE TABLE measurement (
        key INTEGER PRIMARY KEY,
        uuid TEXT NOT NULL UNIQUE,
        fish_key INTEGER NOT NULL REFERENCES fish,
        taken_at TEXT NOT NULL,
        operator TEXT NOT NULL,
        mass_g REAL CHECK (mass_g > 0),
        mass_raw TEXT NOT NULL,
        tare_g REAL,
        mass_origin TEXT NOT NULL CHECK (mass_origin IN ('', 'scale', 'typed')),
        photo TEXT NOT NULL,
        photo_sha256 TEXT NOT NULL,
        source_name TEXT NOT NULL,
        width_px INTEGER,
        height_px INTEGER,
        calibration_key INTEGER REFERENCES calibration,
        units_per_px REAL CHECK (units_per_px > 0),
        scale_unit TEXT NOT NULL CHECK (scale_unit IN ('', 'mm', 'cm')),
        flags TEXT NOT NULL,
        simulated INTEGER NOT NULL,
        binned INTEGER NOT NULL DEFAULT 0,
        marked INTEGER NOT NULL DEFAULT 0,
        certainty REAL,
        lesson INTEGER,
        suggested_with INTEGER NOT NULL DEFAULT -1,
        outlined INTEGER NOT NULL DEFAULT 0,
        merged_in INTEGER NOT NULL DEFAULT 0,
        CHECK (calibration_key IS NULL OR units_per_px IS NULL)
    );
INSERT INTO "measurement" VALUES(1,'363f3aa9-2b40-4cef-a0db-7d21124464f8',1,'2027-01-02T14:57:39+00:00','simulator',148.0,'ww000.148kg',0.0,'scale','','','',2048,1536,1,NULL,'','',1,0,1,NULL,1,-1,0,0);
INSERT INTO "measurement" VALUES(2,'b2bf97d3-0282-4669-a355-9bbba568471f',2,'2027-01-02T14:57:40+00:00','simulator',180.0,'ww000.180kg',0.0,'scale','','','',2048,1536,1,NULL,'','',1,0,1,NULL,2,-1,0,0);
CREATE TABLE outline (
        measurement_key INTEGER PRIMARY KEY REFERENCES measurement,
        area_px REAL NOT NULL,
        polygon BLOB NOT NULL
    );
CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "setting" VALUES('next_id','fish-0003');
INSERT INTO "setting" VALUES('protocol','format = 1
name = "Large yellow croaker"
axis = ["snout_tip", "tail_base"]

ratios = [
    # Named by the paper.
    "TL/BL", "TL/HL", "TL/CPL", "TL/CPH", "BL/HL", "BL/KL", "BL/CPL", "BL/CPH", "CPL/CPH", "BH/BM",
    # Our choice.
    "TL/BH", "TL/TH", "TL/KL", "BL/BH", "BL/TH", "HL/KL", "HL/BH", "HL/CPL", "HL/CPH", "BH/CPL", "BH/CPH",
    "HL/HR", "TL/BM", "BL/BM",
]

# `height` is a share of the fish''s thickness, and our estimate. `diagram` is the place on `outline`.
landmarks = [
    { name = "snout_tip", where = "front of the upper jaw", height = 0.40, diagram = [0, 0] },
    { name = "eye_front", where = "front rim of the eye", height = 0.20, diagram = [6.2, -3] },
    { name = "head_top_eye", where = "top of the head, above the eye", height = 0.45, diagram = [9, -8.2] },
    { name = "head_top_gill", where = "top of the head, above the rear edge of the gill cover", height = 0.45, diagram = [28, -13] },
    { name = "gill_cover_rear", where = "rear edge of the gill cover", height = 0.05, diagram = [28, -1] },
    { name = "body_top", where = "back at the greatest depth, without fins", height = 0.50, diagram = [37, -13.5] },
    { name = "body_bottom", where = "belly at the greatest depth, without fins", height = 0.50, diagram = [37, 13.5] },
    { name = "fin_top", where = "highest point, with fins", height = 0.30, diagram = [39, -21] },
    { name = "fin_bottom", where = "lowest point, with fins", height = 0.30, diagram = [43, 20] },
    { name = "anal_base_rear", where = "rear end of the anal fin''s base", height = 0.25, diagram = [74, 6.6] },
    { name = "peduncle_top", where = "top of the tail stalk at its narrowest", height = 0.15, diagram = [92, -3.6] },
    { name = "peduncle_bottom", where = "bottom of the tail stalk at its narrowest", height = 0.15, diagram = [92, 3.6] },
    { name = "tail_base", where = "midline, where the tail fin''s rays begin", height = 0.05, diagram = [100, 0] },
    { name = "tail_tip", where = "tip of the tail fin", height = 0, diagram = [121, 0] },
]

traits = [
    { name = "TL", label = "total length", kind = "straight", points = ["snout_tip", "tail_tip"] },
    { name = "BL", label = "body length", kind = "straight", points = ["snout_tip", "tail_base"] },
    { name = "BH", label = "body depth", kind = "across", points = ["body_top", "body_bottom"] },
    { name = "TH", label = "total depth", kind = "across", points = ["fin_top", "fin_bottom"] },
    { name = "HL", label = "head length", kind = "along", points = ["snout_tip", "gill_cover_rear"] },
    { name = "KL", label = "snout length", kind = "along", points = ["snout_tip", "eye_front"] },
    { name = "CPL", label = "peduncle length", kind = "along", points = ["anal_base_rear", "tail_base"] },
    { name = "CPH", label = "peduncle depth", kind = "across", points = ["peduncle_top", "peduncle_bottom"] },
    { name = "HC", label = "head curvature", kind = "curvature", points = ["snout_tip", "head_top_eye", "head_top_gill"] },
    { name = "HR", label = "head radius", kind = "radius", points = ["snout_tip", "head_top_eye", "head_top_gill"], exported = false },
]

# Each row runs from head to tail.
order = [
    ["snout_tip", "eye_front", "gill_cover_rear", "anal_base_rear", "tail_base", "tail_tip"],
    ["snout_tip", "head_top_eye", "head_top_gill", "peduncle_top", "tail_tip"],
    ["eye_front", "body_top", "peduncle_top"],
    ["eye_front", "body_bottom", "anal_base_rear", "peduncle_bottom", "tail_tip"],
]

# Each pair is a point toward the back, then one toward the belly.
above = [
    ["body_top", "body_bottom"],
    ["fin_top", "fin_bottom"],
    ["peduncle_top", "peduncle_bottom"],
    ["head_top_gill", "gill_cover_rear"],
]

# Lines of the marking diagram, head to the left and y down.
outline = [
    [[0, 0], [3, -4.4], [9, -8.2], [18, -11.3], [28, -13], [37, -13.5], [50, -12.4], [65, -9.3], [80, -5.4], [92, -3.6], [100, -4], [100, 4], [92, 3.6], [83, 4.6], [74, 6.6], [64, 9.6], [50, 12.5], [37, 13.5], [26, 12.8], [15, 10.3], [6, 6], [1, 2.4], [0, 0], [9, 3.6]],
    [[100, -4], [106, -7.4], [112, -7.6], [117, -4.4], [121, 0], [117, 4.4], [112, 7.6], [106, 7.4], [100, 4]],
    [[31, -13.2], [39, -21], [48, -14.5], [54, -16.5], [70, -13.5], [86, -8.5], [87, -4.3]],
    [[31, 13.2], [43, 20], [40, 13.3]],
    [[66, 9], [74, 15.5], [77, 12], [74, 6.6]],
    [[22, -9], [26.4, -5.4], [28, -1], [26, 5], [19, 11.2]],
    [[31, 2], [48, 3], [40, 6], [31, 4.5]],
    [[6.2, -3], [7, -5], [9, -5.8], [11, -5], [11.8, -3], [11, -1], [9, -0.2], [7, -1], [6.2, -3]],
]

# Thickness is `ratio` times the trait `of`. The ratio is our estimate: replace it with one from calipers.
# Where that trait is not marked, `stand_ins` gives it as a share of another.
[thickness]
ratio = 0.45
of = "BH"
stand_ins = { BL = 0.26, TL = 0.22 }
');
INSERT INTO "setting" VALUES('uuid','7b79cbe0-55f8-49fb-9531-c85f8bd8bcd4');
CREATE TABLE tag_read (
        fish_key INTEGER NOT NULL REFERENCES fish,
        tag TEXT NOT NULL,
        raw TEXT NOT NULL,
        read_at TEXT NOT NULL
    );
CREATE INDEX fish_by_group ON fish ("group");
CREATE INDEX fish_by_tag ON fish (tag) WHERE tag != '';
CREATE INDEX measurement_by_fish ON measurement (fish_key);
CREATE INDEX measurement_by_photo ON measurement (photo_sha256);
CREATE INDEX measurement_unmarked ON measurement (key) WHERE NOT marked AND NOT binned AND photo != '';
CREATE INDEX measurement_to_suggest ON measurement (suggested_with) WHERE NOT marked AND NOT binned AND photo != '';
CREATE INDEX measurement_to_outline ON measurement (key) WHERE NOT outlined AND NOT binned AND photo != '';
CREATE INDEX measurement_to_review ON measurement (marked, certainty)
        WHERE certainty NOT NULL AND NOT binned AND photo != '';
CREATE INDEX measurement_teaching ON measurement (lesson) WHERE lesson NOT NULL AND NOT binned AND photo != '';
CREATE INDEX marking_by_measurement ON marking (measurement_key);
CREATE UNIQUE INDEX one_primary_marking ON marking (measurement_key) WHERE is_primary;
CREATE INDEX tag_read_by_tag ON tag_read (tag);
COMMIT;
