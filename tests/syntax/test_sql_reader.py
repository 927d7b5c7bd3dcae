import pytest

from handrail.syntax.sql import CREATED, ROLLED_BACK, destructive

DESTRUCTIVE = {
    "drop": [
        "DROP TABLE users",
        "drop table if exists public.users cascade;",
        "DROP DATABASE app",
        "DROP SCHEMA public CASCADE; CREATE SCHEMA public;",
        "DROP KEYSPACE k",
        "DROP OWNED BY app",
        "DROP/**/TABLE [dbo].[Order Lines]",
        "DROP TABLE \ufdd0",
        "ALTER TABLE t DROP COLUMN a",
        "ALTER TABLE t DROP a",
        "ALTER TABLE t ALTER COLUMN a DROP DEFAULT, DROP COLUMN b",
        "ALTER TABLE t DROP PARTITION p0",
        "ALTER TABLE t ADD a int\nDROP TABLE u",
        "CREATE TABLE a (x int); DROP TABLE a, b",
        "CREATE TABLE IF NOT EXISTS a (x int); DROP TABLE a",
        "DROP TABLE a; CREATE TABLE a (x int)",
        "CREATE TABLE event (x int); DROP TABLE b",
        "/*!40000 DROP DATABASE IF EXISTS `app`*/;",
        "\\c app\nDROP TABLE t;",
        "SELECT 1\\G DROP TABLE t",
        "IF OBJECT_ID('t') IS NOT NULL DROP TABLE t",
        "GRANT SELECT ON t TO app\nDROP TABLE t",
        "SELECT 'C:\\'; DROP TABLE t; SELECT 'a'",
        "SELECT 'it\\'s'; DROP TABLE t; SELECT 'it\\'s'",
        "DO $$ BEGIN EXECUTE 'DROP TABLE ' || quote_ident(name); END $$",
        "EXEC sp_MSforeachtable 'DROP TABLE ?'",
        "DELIMITER $$\nCREATE PROCEDURE p() BEGIN SELECT 1; END$$\nDELIMITER ;\nDROP TABLE t;",
    ],
    "truncate": [
        "TRUNCATE users",
        "truncate table a, b restart identity cascade",
        "ALTER TABLE t TRUNCATE PARTITION p0",
        "DO $x$ BEGIN EXECUTE format('TRUNCATE %I', name); END $x$",
        "BEGIN; TRUNCATE t; COMMIT; BEGIN; SELECT 1; ROLLBACK;",
        "CREATE TRIGGER g AFTER INSERT ON t BEGIN SELECT CASE WHEN 1 THEN 2 END; END; TRUNCATE t",
    ],
    "delete-all": [
        "DELETE FROM users",
        "DELETE users",
        "DELETE FROM t -- WHERE id = 1",
        "DELETE FROM t; SELECT * FROM t WHERE id = 1",
        "DELETE FROM t\nGO\nSELECT * FROM t WHERE id = 1",
        "DELETE FROM t\nSELECT * FROM t WHERE id = 1",
        "SET NOCOUNT ON\nDELETE FROM t",
        "DELETE FROM t WHERE 1=1",
        "DELETE FROM t WHERE (true) RETURNING *",
        "DELETE FROM t WHERE id = 3 OR 'a' = 'a'",
        "DELETE FROM t WHERE name LIKE '%'",
        "WITH gone AS (DELETE FROM t RETURNING *) SELECT * FROM gone WHERE id = 1",
        "WITH x AS (SELECT 1 WHERE a) DELETE FROM t",
        "DO $$ BEGIN DELETE FROM t; END $$;",
        "DO LANGUAGE plpgsql $$ BEGIN IF a THEN DELETE FROM t; END IF; END $$; ROLLBACK",
        "EXPLAIN ANALYZE DELETE FROM t",
        "EXPLAIN (ANALYZE, BUFFERS) DELETE FROM t",
        "BEGIN; DELETE FROM t;",
        "BEGIN; DELETE FROM t; SAVEPOINT s; ROLLBACK TO s; COMMIT",
        "BEGIN TRAN DELETE FROM t IF @@ERROR <> 0 ROLLBACK ELSE COMMIT",
        "CREATE PROC p AS BEGIN SELECT 1 END\nGO\nDELETE FROM t",
    ],
    "update-all": [
        "UPDATE users SET admin = true",
        "UPDATE t SET a = (SELECT b FROM u WHERE u.id = t.id)",
        "UPDATE t SET note = 'where'",
        'UPDATE t SET "where" = 1',
        "UPDATE OR REPLACE t SET a = 1 WHERE 1",
    ],
}

EXCUSED = {
    'CREATE TABLE "a" (x int); UPDATE a SET x = 1; TRUNCATE a; DROP TABLE IF EXISTS A': CREATED,
    "BEGIN; DELETE FROM t; DROP TABLE u; ROLLBACK;": ROLLED_BACK,
    "BEGIN TRANSACTION\nUPDATE t SET a = 1\nROLLBACK TRANSACTION": ROLLED_BACK,
}

HARMLESS = [
    "",
    "SELECT 'DROP TABLE t'",
    "SELECT E'\\'; DROP TABLE t; --'",
    "INSERT INTO t VALUES ('don\\'t drop table t')",
    'SELECT "drop table t", `truncate t`, [delete from t]',
    "SELECT $$ DROP TABLE t $$, $a$ $$ TRUNCATE t $a$",
    "-- DROP TABLE t\n/* TRUNCATE t */\n# DELETE FROM t",
    "\\echo DROP TABLE t",
    "DROP INDEX i; DROP VIEW v; DROP FUNCTION f(); DROP TRIGGER g ON t",
    "ALTER TABLE t DROP CONSTRAINT c, ALTER a DROP NOT NULL, DROP FOREIGN KEY k",
    "DROP TEMPORARY TABLE t",
    "DROP TABLE #work; DELETE FROM @rows",
    "CREATE TEMP TABLE IF NOT EXISTS a (x int) ON COMMIT DELETE ROWS; DROP TABLE a",
    "SELECT TRUNCATE(1.5, 0), ROUND(TRUNCATE(a, 1)), truncate, t.delete FROM t",
    "CREATE TABLE t (a int REFERENCES u ON UPDATE CASCADE ON DELETE SET NULL)",
    "ALTER TABLE t ADD FOREIGN KEY (a) REFERENCES u (a) ON DELETE CASCADE",
    "SELECT * FROM t FOR UPDATE SKIP LOCKED",
    "INSERT INTO t VALUES (1) ON CONFLICT (a) DO UPDATE SET a = 2",
    "INSERT INTO t VALUES (1) ON DUPLICATE KEY UPDATE a = 2",
    "MERGE INTO t USING u ON a WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN UPDATE SET a = 1",
    "GRANT DELETE, TRUNCATE ON t TO app; REVOKE DELETE ON t FROM app",
    "EXPLAIN DELETE FROM t; ANALYZE t",
    "DELETE FROM t WHERE id = 1",
    "DELETE FROM t WHERE 1=1 AND id = 1",
    "DELETE FROM t WHERE (a) = (b) OR a BETWEEN 0 AND 1",
    "DELETE FROM t WHERE id = 1 AND (a OR true)",
    "UPDATE t SET a = CASE WHEN b THEN 1 ELSE 2 END, start = 1 WHERE id IN (SELECT id FROM u)",
    "UPDATE t SET a = start + 1 WHERE id = 1",
    "CREATE FUNCTION f() RETURNS void AS $$ DELETE FROM t $$ LANGUAGE sql",
    "CREATE TRIGGER g AFTER DELETE ON t BEGIN UPDATE n SET a = 1; DELETE FROM u; END;",
    "CREATE POLICY p ON t FOR DELETE USING (true)",
]


@pytest.mark.parametrize(
    ("kind", "text"), [(kind, text) for kind, texts in DESTRUCTIVE.items() for text in texts]
)
def test_destructive_statement_is_found(kind, text):
    assert [(found, excuse) for found, _, excuse in destructive(text)] == [(kind, "")]


@pytest.mark.parametrize(("text", "excuse"), EXCUSED.items())
def test_what_the_text_itself_undoes_has_an_excuse(text, excuse):
    assert {found for _, _, found in destructive(text)} == {excuse}


@pytest.mark.parametrize("text", HARMLESS)
def test_harmless_text_has_no_findings(text):
    assert destructive(text) == []


def test_heads_name_the_table_and_leave_out_values():
    # pragma: allowlist nextline secret
    assert destructive("update Users set password = 'hunter2';\nDROP TABLE a,\n b") == [
        ("update-all", "update Users", ""),
        ("drop", "DROP TABLE a, b", ""),
    ]


def test_a_large_dump_is_read_to_its_end():
    dump = "INSERT INTO t VALUES (1, 'a''b');\n" * 5_000 + "SELECT " + "(" * 5_000 + ";TRUNCATE t"
    assert destructive(dump) == [("truncate", "TRUNCATE t", "")]
