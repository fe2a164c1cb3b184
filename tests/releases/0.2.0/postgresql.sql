--
-- PostgreSQL database dump
--


-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: vector; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;


--
-- Name: follow_evidence(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.follow_evidence() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO signs_by_scope SELECT v.model, NEW.scope, v.item, v.signs FROM vector_signs v
    WHERE v.model = ANY (ARRAY(SELECT id FROM vector_models))
      AND v.item = (SELECT number FROM items WHERE id = NEW.item) ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;


--
-- Name: follow_signs(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.follow_signs() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF TG_OP = 'DELETE' THEN
        DELETE FROM signs_by_scope WHERE item = OLD.item AND model = OLD.model;
    ELSE
        INSERT INTO signs_by_scope SELECT NEW.model, e.scope, NEW.item, NEW.signs FROM evidence e
        WHERE e.item = (SELECT id FROM items WHERE number = NEW.item) ON CONFLICT DO NOTHING;
    END IF;
    RETURN NULL;
END $$;


--
-- Name: refuse_unless_erasing(); Type: FUNCTION; Schema: public; Owner: -
--

CREATE FUNCTION public.refuse_unless_erasing() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF NOT EXISTS (SELECT 1 FROM erasing) THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'facts are insert-only';
    END IF;
    RETURN NULL;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: absences; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.absences (
    source text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    harvest text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: advice; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.advice (
    item text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: attributions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.attributions (
    source text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: belief_terms; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.belief_terms (
    term text NOT NULL COLLATE pg_catalog."C",
    item bigint NOT NULL
);


--
-- Name: bookmarks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.bookmarks (
    uri text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    line bigint NOT NULL,
    fingerprint text NOT NULL COLLATE pg_catalog."C",
    cwd text NOT NULL COLLATE pg_catalog."C",
    left_out text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: deliveries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.deliveries (
    id text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: digests; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.digests (
    reader text NOT NULL COLLATE pg_catalog."C",
    stamp text NOT NULL COLLATE pg_catalog."C",
    expires double precision NOT NULL,
    text text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: erasing; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.erasing (
    marker bigint NOT NULL
);


--
-- Name: erasures; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.erasures (
    kind text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    inside text NOT NULL COLLATE pg_catalog."C",
    length bigint NOT NULL,
    probe bigint NOT NULL,
    tx bigint NOT NULL,
    lifted boolean NOT NULL
);


--
-- Name: evidence; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.evidence (
    id bigint NOT NULL,
    item text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    valid_until double precision,
    kind text COLLATE pg_catalog."C",
    date double precision NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    snapshot bigint NOT NULL,
    line bigint NOT NULL,
    origin text NOT NULL COLLATE pg_catalog."C",
    author text NOT NULL COLLATE pg_catalog."C",
    confidence double precision NOT NULL,
    passage text COLLATE pg_catalog."C",
    session text NOT NULL COLLATE pg_catalog."C",
    "position" bigint,
    cited boolean NOT NULL,
    person text NOT NULL COLLATE pg_catalog."C",
    is_private boolean NOT NULL,
    context text NOT NULL COLLATE pg_catalog."C",
    quote text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: feedback; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.feedback (
    item text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    verdict text NOT NULL COLLATE pg_catalog."C",
    note text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: file_stamps; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.file_stamps (
    uri text NOT NULL COLLATE pg_catalog."C",
    stamp text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: imported_evidence; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.imported_evidence (
    evidence bigint NOT NULL
);


--
-- Name: imported_snapshots; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.imported_snapshots (
    snapshot bigint NOT NULL
);


--
-- Name: inconsistencies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.inconsistencies (
    id text NOT NULL COLLATE pg_catalog."C",
    belief text NOT NULL COLLATE pg_catalog."C",
    challenger text COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: item_terms; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.item_terms (
    item bigint NOT NULL,
    terms text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: items; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.items (
    number bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    content text NOT NULL COLLATE pg_catalog."C",
    context text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: jobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.jobs (
    snapshot bigint NOT NULL,
    harvester text COLLATE pg_catalog."C",
    attempts bigint DEFAULT 0 NOT NULL,
    error text COLLATE pg_catalog."C"
);


--
-- Name: judgements; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.judgements (
    question text NOT NULL COLLATE pg_catalog."C",
    first text NOT NULL COLLATE pg_catalog."C",
    second text NOT NULL COLLATE pg_catalog."C",
    verdict text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: labels; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.labels (
    evidence bigint NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: links; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.links (
    first text NOT NULL COLLATE pg_catalog."C",
    second text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: model_calls; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.model_calls (
    at double precision NOT NULL,
    person text NOT NULL COLLATE pg_catalog."C",
    dollars double precision,
    in_background boolean DEFAULT false NOT NULL
);


--
-- Name: model_claims; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.model_claims (
    source text NOT NULL COLLATE pg_catalog."C",
    passage text NOT NULL COLLATE pg_catalog."C",
    content text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    subjects text NOT NULL COLLATE pg_catalog."C",
    valid_until double precision,
    quote text NOT NULL COLLATE pg_catalog."C",
    replaces text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    is_inferred boolean DEFAULT false NOT NULL
);


--
-- Name: model_readings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.model_readings (
    passage text NOT NULL COLLATE pg_catalog."C",
    is_read boolean NOT NULL,
    attempts bigint NOT NULL
);


--
-- Name: moves; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.moves (
    evidence bigint NOT NULL,
    tx bigint NOT NULL,
    snapshot bigint NOT NULL,
    line bigint NOT NULL,
    passage text COLLATE pg_catalog."C"
);


--
-- Name: particles_format; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.particles_format (
    version integer
);


--
-- Name: project_aliases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.project_aliases (
    project text NOT NULL COLLATE pg_catalog."C",
    path text NOT NULL COLLATE pg_catalog."C",
    remote text NOT NULL COLLATE pg_catalog."C",
    folder text NOT NULL COLLATE pg_catalog."C",
    worktree text NOT NULL COLLATE pg_catalog."C",
    born text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: projects; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.projects (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: purged_beliefs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.purged_beliefs (
    digest text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: refresh_turns; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.refresh_turns (
    source text NOT NULL COLLATE pg_catalog."C",
    round bigint NOT NULL
);


--
-- Name: remarks; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.remarks (
    item text NOT NULL COLLATE pg_catalog."C",
    passage text NOT NULL COLLATE pg_catalog."C",
    words text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: rereadings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.rereadings (
    source text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: rulings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.rulings (
    first text NOT NULL COLLATE pg_catalog."C",
    second text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    verdict text NOT NULL COLLATE pg_catalog."C",
    until double precision
);


--
-- Name: runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.runs (
    tx bigint NOT NULL,
    summary text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: shares; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.shares (
    item text NOT NULL COLLATE pg_catalog."C",
    author text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: sightings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sightings (
    item text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    place text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: signs_by_scope; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.signs_by_scope (
    model bigint NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    item bigint NOT NULL,
    signs bit varying NOT NULL
);


--
-- Name: snapshots; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.snapshots (
    id bigint NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    checksum text NOT NULL COLLATE pg_catalog."C",
    first_line bigint NOT NULL,
    last_line bigint NOT NULL,
    date double precision NOT NULL,
    details text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    text text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: source_names; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.source_names (
    name text NOT NULL COLLATE pg_catalog."C",
    relation text NOT NULL COLLATE pg_catalog."C",
    snapshot bigint NOT NULL,
    tx bigint NOT NULL
);


--
-- Name: sources; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sources (
    id text NOT NULL COLLATE pg_catalog."C",
    uri text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    client text NOT NULL COLLATE pg_catalog."C",
    person text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: status_changes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.status_changes (
    evidence bigint NOT NULL,
    tx bigint NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    successor text COLLATE pg_catalog."C"
);


--
-- Name: term_counts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.term_counts (
    term text NOT NULL COLLATE pg_catalog."C",
    holders bigint NOT NULL
);


--
-- Name: timeline; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.timeline (
    number bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    alias text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    snapshot bigint NOT NULL,
    line bigint NOT NULL,
    session text NOT NULL COLLATE pg_catalog."C",
    agent text NOT NULL COLLATE pg_catalog."C",
    date double precision NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    call text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    command text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    files text NOT NULL COLLATE pg_catalog."C",
    errors text NOT NULL COLLATE pg_catalog."C",
    started text NOT NULL COLLATE pg_catalog."C",
    passage text COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C",
    is_copy boolean NOT NULL,
    branch text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: token_use; Type: TABLE; Schema: public; Owner: -
--

CREATE UNLOGGED TABLE public.token_use (
    token text NOT NULL,
    minute bigint NOT NULL,
    requests bigint NOT NULL
);


--
-- Name: tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens (
    id text NOT NULL,
    hash text NOT NULL,
    person text NOT NULL,
    may_write boolean NOT NULL,
    projects text[],
    created double precision NOT NULL,
    revoked double precision
);


--
-- Name: traces; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.traces (
    scope text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    head text NOT NULL COLLATE pg_catalog."C",
    place text NOT NULL COLLATE pg_catalog."C",
    successor text NOT NULL COLLATE pg_catalog."C",
    date double precision DEFAULT 0 NOT NULL
);


--
-- Name: tracking; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tracking (
    source text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    mutability text NOT NULL COLLATE pg_catalog."C",
    fetch_policy text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: transactions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.transactions (
    id bigint NOT NULL,
    at double precision NOT NULL,
    actor text NOT NULL COLLATE pg_catalog."C",
    action text NOT NULL COLLATE pg_catalog."C",
    person text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: undoings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.undoings (
    undone bigint NOT NULL,
    tx bigint NOT NULL
);


--
-- Name: unheard; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.unheard (
    passage text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: unlearnt; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.unlearnt (
    scope text NOT NULL COLLATE pg_catalog."C",
    session text NOT NULL COLLATE pg_catalog."C",
    since double precision NOT NULL
);


--
-- Name: unread_sessions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.unread_sessions (
    session text NOT NULL COLLATE pg_catalog."C",
    due double precision NOT NULL,
    attempts bigint NOT NULL
);


--
-- Name: unreconciled; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.unreconciled (
    item text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    is_new boolean NOT NULL
);


--
-- Name: validations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.validations (
    file text NOT NULL COLLATE pg_catalog."C",
    entry text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL
);


--
-- Name: vector_models; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.vector_models (
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: vector_models_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.vector_models ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.vector_models_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: vector_signs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.vector_signs (
    model bigint NOT NULL,
    item bigint NOT NULL,
    signs bit varying NOT NULL
);


--
-- Name: vectors; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.vectors (
    model bigint NOT NULL,
    item bigint NOT NULL,
    vector bytea NOT NULL
);


--
-- Name: widenings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.widenings (
    target text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    widened boolean NOT NULL
);


--
-- Name: withdrawals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.withdrawals (
    entry text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    tx bigint NOT NULL,
    withdrawn boolean NOT NULL
);


--
-- Data for Name: absences; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.absences (source, tx, state, harvest) FROM stdin;
s-be12fc842ef6be95	1798755186714132	missed	1798755186655241716-24853.boundary.json
s-be12fc842ef6be95	1798755187494759	gone	1798755187442221674-24881.boundary.json
\.


--
-- Data for Name: advice; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.advice (item, text) FROM stdin;
p-e6c6c825f4df76c7	search the table for the path 
p-9997be531d9c5f10	return the first match 
p-86e24a0ae55fd926	check the header of the file 
p-c57f0740120b7062	delete the original file 
p-eaae714e447ca2a2	always answer in british english. 
p-f4be079efae2e1f9	never edit generated files by hand. rules
p-5f40826c22d53855	never use inline styles. 
p-5168a3493bf359ae	from now on, always run the linter before committing. 
p-15ee87c1086fba27	from now on, always deploy on fridays. 
p-4b4aa0ee6452a4af	from now on, always spell out numbers in titles. 
p-9423cf7b47a7b770	never use lodash in this project. 
p-1e5709726d45b245	never leave the fan on full. 
p-cc611255a0d89b02	always sign commits. 
p-ab2e8dc77ee4b936	prefer short commit subjects. 
p-e588989039988440	search runs on one node. 
\.


--
-- Data for Name: attributions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.attributions (source, scope, tx) FROM stdin;
s-4634cfed53765a09	global	1798714726048628
s-511084e4f6559bb5	global	1798714729508264
s-d528858dbd6cfa74	global	1798755183191006
s-96a116db9f95bf4e	j-d2917958ebab438a	1798755183210228
s-5a64d5b0155f4547	j-d2917958ebab438a	1798755183219020
s-25e638ff80958155	j-d2917958ebab438a	1798755183221320
s-7dbec2473196220e	j-d2917958ebab438a	1798755183587282
s-5758432c5372e468	j-d2917958ebab438a	1798755185683015
s-be12fc842ef6be95	j-d2917958ebab438a	1798755185998236
s-d982516281c69f71	j-d2917958ebab438a	1798755186000116
s-9d8588f86e2e8c13	j-d2917958ebab438a	1798755186280716
s-205cc0c044334a5c	j-d2917958ebab438a	1798755186697235
s-cf78607fd01da478	j-d2917958ebab438a	1798755187477998
s-893bb36513800989	j-ec0b68bfa81225e8	1798755188094329
s-44a3913b1f9aad43	global	1798755188458962
s-54ce2954cc2b5cdc	global	1798755188897132
s-dec1266515d0ee87	global	1798755189109337
s-b2dcbca779afdbe4	global	1798755189248491
s-873074ad29cbc5e4	global	1798755189440743
s-13726264c0cd99fb	j-d2917958ebab438a	1798755190973390
s-ce7e0772d53a4bc1	j-d2917958ebab438a	1798755191203292
s-8e1881c6e7d43cdf	global	1798755192587150
s-5e7e98d5907b803a	global	1798755192911688
s-7c113b82e7d30b81	global	1798755193185203
s-2c76a6966aeda8cf	global	1798755193329034
s-6cf1b1413dbba9ab	global	1798755193477445
s-7d8f582c9fdd97c3	global	1798755193504746
s-3675d35eb86a084b	global	1798755193944400
s-c95d69889be0675c	j-d2917958ebab438a	1798755194125107
s-5a30d8119c2eeea3	global	1798755194301237
s-f607b7de4571feff	j-d2917958ebab438a	1798755195069498
s-127ee5f9f3c94249	j-d2917958ebab438a	1798755195411713
s-8626a8147bc6dc43	j-d2917958ebab438a	1798755195482667
s-e2cb907b7e460fa9	j-d2917958ebab438a	1798755195830033
s-abd878482a31ec90	j-d2917958ebab438a	1798755195852934
s-794185e7d67a3c72	unbound	1798755195942616
s-aee8f7f75a90e30f	unbound	1798755195965194
s-3ea9b9c8abfdca5c	j-d2917958ebab438a	1798755196308579
s-5238b2ad2a84a14e	j-d2917958ebab438a	1798755196740012
s-e706d04e6ad8860f	j-d2917958ebab438a	1798755196821976
s-f8146946805bb238	j-d2917958ebab438a	1798755196833944
s-ea24eb5e3b9f3c4f	j-d2917958ebab438a	1798755197635450
\.


--
-- Data for Name: belief_terms; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.belief_terms (term, item) FROM stdin;
request	3
router	3
handl	3
path	4
search	4
tabl	4
first	5
match	5
return	5
import	6
file	6
take	6
check	7
file	7
header	7
file	8
delet	8
origin	8
30	9
second	9
timeout	9
gateway	9
2026-03-01	10
40	10
test	10
01	10
03	10
2026	10
suit	10
60	11
second	11
timeout	11
gateway	11
british	13
answer	13
alway	13
english	13
edit	15
rule	15
file	15
hand	15
generat	15
never	15
inlin	17
style	17
never	17
use	17
hour	19
queue	19
everi	19
mail	19
drain	19
linter	22
alway	22
commit	22
run	22
now	22
fail	28
valueerror	28
py	28
chang	28
src	28
total	28
calc	28
cent	28
pass	28
q	28
valu	28
error	28
src/calc.py	28
pytest	28
cart	30
day	30
expir	30
py	32
src/prices.py	32
price	32
load	32
src	32
人民	36
单用	36
用	36
币	36
订单	36
民币	36
订	36
人	36
结	36
单	36
币结	36
民	36
结算	36
用人	36
算	36
now	38
deploy	38
friday	38
alway	38
titl	40
alway	40
number	40
spell	40
now	40
backup	41
night	41
drive	41
tape	41
written	41
work	44
scanner	44
barcod	44
warehous	44
offlin	44
scanner	46
barcod	46
wifi	46
warehous	46
need	46
scanner	48
barcod	48
warehous	48
need	48
cabl	48
lodash	49
never	49
project	49
use	49
hour	51
cach	51
thumbnail	51
leav	54
full	54
never	54
fan	54
commit	55
sign	55
alway	55
cart	56
listen	56
port	56
8001	56
servic	56
cart	57
listen	57
8002	57
port	57
servic	57
releas	58
monday	58
cut	58
releas	59
tag	59
cut	59
offic	60
code	60
printer	60
need	60
port	61
demo	61
9000	61
run	61
sent	62
invoic	62
pdf	62
short	63
subject	63
commit	63
prefer	63
amount	64
keep	64
cent	64
ledger	64
end	65
beta	65
soon	65
one	66
node	66
search	66
run	66
weekday	68
ship	68
warehous	68
courier	70
hire	70
warehous	70
slow	76
alon	76
order	76
export	76
fetch	76
\.


--
-- Data for Name: bookmarks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.bookmarks (uri, "position", line, fingerprint, cwd, left_out) FROM stdin;
\.


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.deliveries (id) FROM stdin;
\.


--
-- Data for Name: digests; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.digests (reader, stamp, expires, text) FROM stdin;
\.


--
-- Data for Name: erasing; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.erasing (marker) FROM stdin;
\.


--
-- Data for Name: erasures; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.erasures (kind, digest, inside, length, probe, tx, lifted) FROM stdin;
text	261d1040e05666c64b9578b50474e109		39	23173	1798755194831637	f
fact	df90800504ddc100473a823ba88c9fef	global	0	0	1798755194831637	f
text	f57b2fc84187c258dd5446cb6a2589fd	s-1bb6eb3750907a36	40	37378	1798755194831637	f
\.


--
-- Data for Name: evidence; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.evidence (id, item, scope, tx, valid_until, kind, date, source, snapshot, line, origin, author, confidence, passage, session, "position", cited, person, is_private, context, quote) FROM stdin;
1	t-64f8b498509f0985	global	1798714726076752	\N	\N	1798714722.3470838	s-4634cfed53765a09	1	1	user	user	1	\N		\N	f		f		
2	t-e33ab92156915275	global	1798714726076752	\N	\N	1798714722.3470838	s-4634cfed53765a09	1	12	user	user	1	\N		\N	f		f	2026-03-01	
3	p-93f29f0acb68724d	global	1798714726076752	\N	fact	1798714722.3470838	s-4634cfed53765a09	1	1	user	user	0.9	t-64f8b498509f0985		\N	f		f		The router handles each request:
4	p-e6c6c825f4df76c7	global	1798714726076752	\N	rule	1798714722.3470838	s-4634cfed53765a09	1	2	user	user	0.9	t-64f8b498509f0985		\N	f		f		Search the table for the path
5	p-9997be531d9c5f10	global	1798714726076752	\N	rule	1798714722.3470838	s-4634cfed53765a09	1	3	user	user	0.9	t-64f8b498509f0985		\N	f		f		Return the first match
6	p-30a59388edf3040d	global	1798714726076752	\N	fact	1798714722.3470838	s-4634cfed53765a09	1	5	user	user	0.9	t-64f8b498509f0985		\N	f		f		The importer takes each file:
7	p-86e24a0ae55fd926	global	1798714726076752	\N	rule	1798714722.3470838	s-4634cfed53765a09	1	6	user	user	0.9	t-64f8b498509f0985		\N	f		f		Check the header of the file
8	p-c57f0740120b7062	global	1798714726076752	\N	rule	1798714722.3470838	s-4634cfed53765a09	1	7	user	user	0.9	t-64f8b498509f0985		\N	f		f		Delete the original file
9	p-102384bdaf77609f	global	1798714726076752	\N	fact	1798714722.3470838	s-4634cfed53765a09	1	10	user	user	0.9	t-64f8b498509f0985		\N	f		f		The gateway timeout is 30 seconds.
10	p-3b2170e7ac4102db	global	1798714726076752	\N	fact	1798714722.3470838	s-4634cfed53765a09	1	13	user	user	0.9	t-e33ab92156915275		\N	f		f	2026-03-01	The suite has 40 tests.
11	p-5ca78df072b77c80	global	1798714729508264	\N	fact	1798714729.508264	s-511084e4f6559bb5	2	1	user	user	1	\N		\N	f		f		The gateway timeout is 60 seconds.
12	t-0aace6b169625a69	global	1798755183233894	\N	\N	1798755180.3927038	s-d528858dbd6cfa74	3	1	user	user	1	\N		\N	f		t		
13	p-eaae714e447ca2a2	global	1798755183233894	\N	rule	1798755180.3927038	s-d528858dbd6cfa74	3	1	user	user	0.9	t-0aace6b169625a69		\N	f		t		Always answer in British English.
14	t-47924d6753741389	j-d2917958ebab438a	1798755183241912	\N	\N	1798755180	s-96a116db9f95bf4e	4	1	user	user	1	\N		\N	f		f	Rules	
15	p-f4be079efae2e1f9	j-d2917958ebab438a	1798755183241912	\N	rule	1798755180	s-96a116db9f95bf4e	4	3	user	user	0.9	t-47924d6753741389		\N	f		f	Rules	Never edit generated files by hand.
16	t-0b655b55d1bf92ad	j-d2917958ebab438a	1798755183249991	\N	\N	1798755180	s-5a64d5b0155f4547	5	5	user	user	1	\N		\N	f		f		
17	p-5f40826c22d53855	j-d2917958ebab438a	1798755183249991	\N	rule	1798755180	s-5a64d5b0155f4547	5	5	user	user	0.9	t-0b655b55d1bf92ad		\N	f		f		Never use inline styles.
18	t-83a5911777a45aa7	j-d2917958ebab438a	1798755183257886	\N	\N	1798755180.40296	s-25e638ff80958155	6	1	agent	agent	1	\N		\N	f		t		
19	p-6a4bf36e5fb98e3c	j-d2917958ebab438a	1798755183257886	\N	fact	1798755180.40296	s-25e638ff80958155	6	1	agent	agent	0.9	t-83a5911777a45aa7		\N	f		t		The mail queue is drained every hour.
20	t-fae2e402b0e6ddfc	j-d2917958ebab438a	1798755183587282	\N	\N	1798755180	s-7dbec2473196220e	8	1	inferred	git	1	\N	cbf2d5a33e7dddf859c18cb198e2021c4177e230	\N	f		f	.cursor/rules/web.mdc AGENTS.md src/prices.py	
21	t-63ecbda3f8f52445	j-d2917958ebab438a	1798755185700486	\N	\N	1798755185.360835	s-5758432c5372e468	9	1	user	user	1	\N	first	1	f		t		
22	p-5168a3493bf359ae	j-d2917958ebab438a	1798755185700486	\N	rule	1798755185.360835	s-5758432c5372e468	9	1	user	user	0.9	t-63ecbda3f8f52445	first	\N	f		t		From now on, always run the linter before committing.
23	t-16389743063bbf3e	j-d2917958ebab438a	1798755185700486	\N	\N	1798755185.413772	s-5758432c5372e468	9	2	user	tool	1	\N	first	2	f		t		
24	t-1530304af12c33aa	j-d2917958ebab438a	1798755185700486	\N	\N	1798755185.451956	s-5758432c5372e468	9	3	user	tool	1	\N	first	3	f		t		
25	t-69835e00d908fb61	j-d2917958ebab438a	1798755185700486	\N	\N	1798755185.489209	s-5758432c5372e468	9	4	user	tool	1	\N	first	4	f		t		
26	t-092f5ec810ff19ac	j-d2917958ebab438a	1798755185700486	\N	\N	1798755185.571312	s-5758432c5372e468	9	6	user	tool	1	\N	first	5	f		t		
27	t-a695e5428e4dbbed	j-d2917958ebab438a	1798755185700486	\N	\N	1798755185.63192	s-5758432c5372e468	9	8	user	assistant	1	\N	first	6	f		t		
28	p-28f2fd87f3e664d3	j-d2917958ebab438a	1798755185710408	\N	lesson	1798755185.451956	s-5758432c5372e468	9	3	inferred	particles	0.9	t-1530304af12c33aa	first	\N	f		f		ValueError: the total is off by a cent
29	t-992a33abfe7e8f26	j-d2917958ebab438a	1798755186034223	\N	\N	1798755185.3079016	s-be12fc842ef6be95	10	1	agent	agent	1	\N		\N	f		t		
30	p-69d9fd0ff6465af0	j-d2917958ebab438a	1798755186034223	\N	fact	1798755185.3079016	s-be12fc842ef6be95	10	1	agent	agent	0.9	t-992a33abfe7e8f26		\N	f		t		Carts expire after a day.
31	t-38baf43b22279809	j-d2917958ebab438a	1798755186046173	\N	\N	1798755185.3078237	s-d982516281c69f71	11	6	agent	agent	1	\N		\N	f		t		
32	p-ec3a3692adeb6cfd	j-d2917958ebab438a	1798755186046173	\N	fact	1798755185.3078237	s-d982516281c69f71	11	6	agent	agent	0.9	t-38baf43b22279809		\N	f		f		Prices are loaded in `src/prices.py`.
33	t-941a8c49835973fd	j-d2917958ebab438a	1798755186293538	\N	\N	1798755186.2710316	s-9d8588f86e2e8c13	12	1	agent	agent	1	\N		\N	f		t		
34	p-6a4bf36e5fb98e3c	j-d2917958ebab438a	1798755186293538	\N	fact	1798755180.40296	s-9d8588f86e2e8c13	12	4	agent	agent	0.9	t-941a8c49835973fd		\N	f		t		The mail queue is drained every hour.
35	t-47f9c1b3f99a40f5	j-d2917958ebab438a	1798755186877397	\N	\N	1798755186.6291385	s-205cc0c044334a5c	14	1	user	user	1	\N	second	1	f		t		
36	t-5b775379b3130300	j-d2917958ebab438a	1798755186901455	\N	\N	1798755186.6119416	s-d982516281c69f71	15	6	agent	agent	1	\N		\N	f		t		
37	p-ef67b4081e702219	j-d2917958ebab438a	1798755186901455	\N	fact	1798755186.6119416	s-d982516281c69f71	15	6	agent	agent	0.9	t-5b775379b3130300		\N	f		f		订单用人民币结算。
38	t-9e742f9e0940a036	j-d2917958ebab438a	1798755187507248	\N	\N	1798755187.4116158	s-cf78607fd01da478	16	1	user	user	1	\N	regretted	1	f		t		
39	p-15ee87c1086fba27	j-d2917958ebab438a	1798755187507248	\N	rule	1798755187.4116158	s-cf78607fd01da478	16	1	user	user	0.9	t-9e742f9e0940a036	regretted	\N	f		t		From now on, always deploy on Fridays.
40	t-d31ab6d9769eb0e7	j-ec0b68bfa81225e8	1798755188117402	\N	\N	1798755188.0475216	s-893bb36513800989	18	1	user	user	1	\N	elsewhere	1	f		t		
41	p-4b4aa0ee6452a4af	j-ec0b68bfa81225e8	1798755188117402	\N	rule	1798755188.0475216	s-893bb36513800989	18	1	user	user	0.9	t-d31ab6d9769eb0e7	elsewhere	\N	f		t		From now on, always spell out numbers in titles.
42	p-1c388beea5624f02	global	1798755188462605	\N	fact	1709251200	s-44a3913b1f9aad43	19	1	user	user	0.9	\N		\N	f		f		The nightly backup is written to a tape drive.
43	t-909205711505e6a1	global	1798755188959312	\N	\N	1798755188.8933556	s-54ce2954cc2b5cdc	21	1	user	user	1	\N		1	f		t		
44	t-9fdb79032d3e4983	global	1798755189112024	\N	\N	1798755189.1055894	s-dec1266515d0ee87	22	1	user	user	1	\N		\N	f		f		
45	p-e543985c8d6ca69a	global	1798755189112024	\N	fact	1798755189.1055894	s-dec1266515d0ee87	22	1	user	user	0.9	t-9fdb79032d3e4983		\N	f		f		Warehouse barcode scanners work offline.
46	t-740d33fb73b9dbae	global	1798755189251348	\N	\N	1798755189.2433665	s-b2dcbca779afdbe4	23	1	user	user	1	\N		\N	f		f		
47	p-5640160a00488f56	global	1798755189251348	\N	fact	1798755189.2433665	s-b2dcbca779afdbe4	23	1	user	user	0.9	t-740d33fb73b9dbae		\N	f		f		Warehouse barcode scanners need wifi.
48	t-8a74342bb58a6bc4	global	1798755189460590	\N	\N	1798755189.4253345	s-873074ad29cbc5e4	24	1	user	user	1	\N		\N	f		f		
49	p-7e2f3963e4114023	global	1798755189460590	\N	fact	1798755189.4253345	s-873074ad29cbc5e4	24	1	user	user	0.9	t-8a74342bb58a6bc4		\N	f		f		Warehouse barcode scanners need a cable.
50	p-9423cf7b47a7b770	j-d2917958ebab438a	1798755190973390	\N	rule	1798755190.97339	s-13726264c0cd99fb	26	1	user	user	1	\N		\N	f		f		Never use lodash in this project.
51	t-a2daa58eff8cc6f8	j-d2917958ebab438a	1798755191239022	\N	\N	1798755191.0824547	s-ce7e0772d53a4bc1	27	1	user	user	1	\N	spike	1	f		t		
52	p-f9fc820f8843e5f7	j-d2917958ebab438a	1798755191239022	\N	fact	1798755191.0824547	s-ce7e0772d53a4bc1	27	1	user	user	0.9	t-a2daa58eff8cc6f8	spike	\N	f		t		Remember that thumbnails are cached for an hour.
53	t-78d5982487f96196	j-d2917958ebab438a	1798755191239022	\N	\N	1798755191.1293993	s-ce7e0772d53a4bc1	27	2	user	user	1	\N	spike	2	f		t		
54	t-fa1117ba9a62ac0f	global	1798755192594712	\N	\N	1798755192.520312	s-8e1881c6e7d43cdf	29	1	user	user	1	\N		\N	f		t		
55	p-1e5709726d45b245	global	1798755192594712	\N	rule	1798755192.520312	s-8e1881c6e7d43cdf	29	1	user	user	0.9	t-fa1117ba9a62ac0f		\N	f		t		Never leave the fan on full.
56	p-cc611255a0d89b02	global	1798755192911688	\N	rule	1798755192.911688	s-5e7e98d5907b803a	30	1	user	user	1	\N		\N	f		f		Always sign commits.
57	p-445fddbb34e100f5	global	1798755193185203	\N	fact	1798755193.185203	s-7c113b82e7d30b81	31	1	user	user	1	\N		\N	f		f		The cart service listens on port 8001.
58	p-fe8e19358352b439	global	1798755193329034	\N	fact	1798755193.329034	s-2c76a6966aeda8cf	32	1	user	user	1	\N		\N	f		f		The cart service listens on port 8002.
59	p-043a61783035c86d	global	1798755193477445	\N	fact	1798755193.477445	s-6cf1b1413dbba9ab	33	1	user	user	1	\N		\N	f		f		Releases are cut on Mondays.
60	p-2c513ed9733f82eb	global	1798755193504746	\N	fact	1798755193.504746	s-7d8f582c9fdd97c3	34	1	user	user	1	\N		\N	f		f		Releases are cut from a tag.
61	p-a695803fa1a5b3fa	global	1798755193944400	\N	fact	1798755193.9444	s-3675d35eb86a084b	35	1	user	user	1	\N		\N	f		f		The office printer needs a code.
62	p-98e667e450923fc6	j-d2917958ebab438a	1798755194125107	\N	fact	1798755194.125107	s-c95d69889be0675c	36	1	user	user	1	\N		\N	f		f		Demos run on port 9000.
63	p-544b6b44989ef283	global	1798755194301237	\N	fact	1798755194.301237	s-5a30d8119c2eeea3	37	1	user	user	1	\N		\N	f		f		Invoices are sent as PDF.
64	p-ab2e8dc77ee4b936	j-d2917958ebab438a	1798755195069498	\N	rule	1798755195.069498	s-f607b7de4571feff	41	1	user	user	1	\N		\N	f		f		Prefer short commit subjects.
65	p-844f863d5c5c7642	j-d2917958ebab438a	1798755195411713	\N	fact	1798755195.411713	s-127ee5f9f3c94249	42	1	user	user	1	\N		\N	f		f		The ledger keeps amounts in cents.
66	p-24866de9faaac7ca	j-d2917958ebab438a	1798755195830033	32472230399.999	event	1798755195.830033	s-e2cb907b7e460fa9	44	1	agent	agent	0.9	\N		\N	f		f		The beta ends soon.
67	p-e588989039988440	j-d2917958ebab438a	1798755195852934	\N	rule	1798755195.852934	s-abd878482a31ec90	45	1	agent	agent	0.9	\N		\N	f		f		Search runs on one node.
68	t-bdf6034f5a8073ff	unbound	1798755195942616	\N	\N	1798755195.942616	s-794185e7d67a3c72	46	1	agent	agent	0.9	\N		\N	f		f		warehouse (thing)
69	p-0a7346811086421f	unbound	1798755195942616	\N	fact	1798755195.942616	s-794185e7d67a3c72	46	2	agent	agent	0.9	\N		\N	f		f		warehouse: Ships on weekdays
70	t-e8fa62f5b2859463	unbound	1798755195942616	\N	\N	1798755195.942616	s-794185e7d67a3c72	46	3	agent	agent	0.9	\N		\N	f		f		courier (thing)
71	p-cba41c2a6e3e9fb5	unbound	1798755195965194	\N	fact	1798755195.965194	s-aee8f7f75a90e30f	47	1	agent	agent	0.9	\N		\N	f		f		warehouse hires courier
72	t-69a7e2d77996b780	j-d2917958ebab438a	1798755196333544	\N	\N	1798755196.172217	s-3ea9b9c8abfdca5c	49	1	user	user	1	\N	read	1	f		t		
73	t-914151e1d3d906e8	j-d2917958ebab438a	1798755196333544	\N	\N	1798755196.248797	s-3ea9b9c8abfdca5c	49	2	user	assistant	1	\N	read	2	f		t		
74	t-be8ea65edf8d06bb	j-d2917958ebab438a	1798755196881753	\N	\N	1798755195.1001346	s-5238b2ad2a84a14e	51	1	user	user	1	\N		\N	f		f		
75	t-55b89f55ea4aedc8	j-d2917958ebab438a	1798755196888173	\N	\N	1798755195.4756637	s-e706d04e6ad8860f	52	1	user	user	1	\N		\N	f		f	Project memory	
76	t-3004dad84199878f	j-d2917958ebab438a	1798755196892071	\N	\N	1798755195.0998693	s-f8146946805bb238	53	1	user	user	1	\N		\N	f		f	Reference memory	
77	p-8fdee0f3e9d3c92b	j-d2917958ebab438a	1798755197396307	\N	fact	1798755196.248797	s-3ea9b9c8abfdca5c	49	2	inferred	assistant	0.9	t-914151e1d3d906e8	read	\N	f		t		each order was fetched alone
78	t-a292a28967be887b	j-d2917958ebab438a	1798755197687394	\N	\N	1798755197.511676	s-ea24eb5e3b9f3c4f	54	1	user	user	1	\N	unread	1	f		t		
79	t-db929bfab3f6a73f	j-d2917958ebab438a	1798755197687394	\N	\N	1798755197.587627	s-ea24eb5e3b9f3c4f	54	2	user	assistant	1	\N	unread	2	f		t		
\.


--
-- Data for Name: feedback; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.feedback (item, tx, scope, verdict, note) FROM stdin;
p-fe8e19358352b439	1798755193357673	global	endorsed	
p-cc611255a0d89b02	1798755195552935	j-d2917958ebab438a	useful	It saved a push.
\.


--
-- Data for Name: file_stamps; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.file_stamps (uri, stamp) FROM stdin;
\.


--
-- Data for Name: imported_evidence; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.imported_evidence (evidence) FROM stdin;
1
2
3
4
5
6
7
9
10
\.


--
-- Data for Name: imported_snapshots; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.imported_snapshots (snapshot) FROM stdin;
1
4
6
7
13
17
20
25
28
38
39
40
48
10
11
\.


--
-- Data for Name: inconsistencies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.inconsistencies (id, belief, challenger, reason, scope, tx) FROM stdin;
i-052a8bd0f107b340	p-102384bdaf77609f	p-5ca78df072b77c80	The value changed from 30 seconds to 60 seconds.	global	1798714729537360
i-aa0dfc6b1fca7749	p-e543985c8d6ca69a	p-5640160a00488f56	It reads as contradiction.	global	1798755190680043
i-c35cc3be9f2a6d7a	p-e543985c8d6ca69a	p-7e2f3963e4114023	It reads as contradiction.	global	1798755190680043
i-cdf463e95349dd64	p-5640160a00488f56	p-7e2f3963e4114023	It reads as contradiction.	global	1798755190680043
i-d3b3864130b85880	p-445fddbb34e100f5	p-fe8e19358352b439	The value changed from 8001 to 8002.	global	1798755193339320
i-7c9cd50b2bacdf1d	p-844f863d5c5c7642	\N	The code has decimals.	j-d2917958ebab438a	1798755195570840
\.


--
-- Data for Name: item_terms; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.item_terms (item, terms) FROM stdin;
1	router handl request 1 search tabl path 2 return first match import take file 1 check header file 2 delet origin file stage gateway timeout 30 second
2	2026-03-01 2026 03 01 suit 40 test 2026-03-01 2026 03 01
3	router handl request
4	search tabl path
5	return first match
6	import take file
7	check header file
8	delet origin file
9	gateway timeout 30 second
10	suit 40 test 2026-03-01 2026 03 01
11	gateway timeout 60 second
12	alway answer british english
13	alway answer british english
14	rule never edit generat file hand rule
15	never edit generat file hand rule
16	never use inlin style
17	never use inlin style
18	mail queue drain everi hour
19	mail queue drain everi hour
20	add price total round end round line lost cent larg order cursor/rules/web.mdc cursor rule web mdc agents.md agent md src/prices.py src price py
21	now alway run linter commit
22	now alway run linter commit
23	tool bash pytest q
24	fail pytest q valueerror valu error total cent
25	tool edit tmp/particles-release/shop/src/calc.py temporari particl releas shop src calc py
26	tool bash pytest q
27	done
28	pytest q fail valueerror valu error total cent pass chang src/calc.py src calc py
29	cart expir day
30	cart expir day
31	price load src/prices.py src price py
32	price load src/prices.py src price py
33	fold 2026-12-31 2026 12 31 00000000 top.0 top 0 0 mail queue drain everi hour end
34	thank
35	订单 单用 用人 人民 民币 币结 结算 订 单 用 人 民 币 结 算 price load src/prices.py src price py
36	订单 单用 用人 人民 民币 币结 结算 订 单 用 人 民 币 结 算
37	now alway deploy friday
38	now alway deploy friday
39	now alway spell number titl
40	now alway spell number titl
41	night backup written tape drive
42	support desk open nine
43	warehous barcod scanner work offlin
44	warehous barcod scanner work offlin
45	warehous barcod scanner need wifi
46	warehous barcod scanner need wifi
47	warehous barcod scanner need cabl
48	warehous barcod scanner need cabl
49	never use lodash project
50	rememb thumbnail cach hour
51	thumbnail cach hour
52	helper pain lodash fine wherev help
53	never leav fan full
54	never leav fan full
55	alway sign commit
56	cart servic listen port 8001
57	cart servic listen port 8002
58	releas cut monday
59	releas cut tag
60	offic printer need code
61	demo run port 9000
62	invoic sent pdf
63	prefer short commit subject
64	ledger keep amount cent
65	beta end soon
66	search run one node
67	warehous thing
68	warehous ship weekday
69	courier thing
70	warehous hire courier
71	find export read order slow
72	export slow order fetch alon
73	agents.md agent md claude/memory/project.md claud memori project md claude/memory/reference.md claud memori refer md
74	project memori project memori
75	refer memori refer memori
76	export slow order fetch alon
77	find export unread order slow
78	export slow order fetch alon
\.


--
-- Data for Name: items; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.items (number, id, content, context, tx) FROM stdin;
1	t-64f8b498509f0985	The router handles each request:\n1. Search the table for the path\n2. Return the first match\n\nThe importer takes each file:\n1. Check the header of the file\n2. Delete the original file\n\n**Staging only:**\n- The gateway timeout is 30 seconds.		1798714726076752
2	t-e33ab92156915275	## 2026-03-01\nThe suite has 40 tests.	2026-03-01	1798714726076752
3	p-93f29f0acb68724d	The router handles each request.		1798714726076752
4	p-e6c6c825f4df76c7	Search the table for the path		1798714726076752
5	p-9997be531d9c5f10	Return the first match		1798714726076752
6	p-30a59388edf3040d	The importer takes each file.		1798714726076752
7	p-86e24a0ae55fd926	Check the header of the file		1798714726076752
8	p-c57f0740120b7062	Delete the original file		1798714726076752
9	p-102384bdaf77609f	The gateway timeout is 30 seconds.		1798714726076752
10	p-3b2170e7ac4102db	The suite has 40 tests.	2026-03-01	1798714726076752
11	p-5ca78df072b77c80	The gateway timeout is 60 seconds.		1798714729508264
12	t-0aace6b169625a69	- Always answer in British English.		1798755183233894
13	p-eaae714e447ca2a2	Always answer in British English.		1798755183233894
14	t-47924d6753741389	# Rules\n\n- Never edit generated files by hand.	Rules	1798755183241912
15	p-f4be079efae2e1f9	Never edit generated files by hand.	Rules	1798755183241912
16	t-0b655b55d1bf92ad	- Never use inline styles.		1798755183249991
17	p-5f40826c22d53855	Never use inline styles.		1798755183249991
18	t-83a5911777a45aa7	- The mail queue is drained every hour.		1798755183257886
19	p-6a4bf36e5fb98e3c	The mail queue is drained every hour.		1798755183257886
20	t-fae2e402b0e6ddfc	Add prices\n\nTotals are rounded once, at the end, because rounding each line lost a cent on large orders.	.cursor/rules/web.mdc AGENTS.md src/prices.py	1798755183587282
21	t-63ecbda3f8f52445	From now on, always run the linter before committing.		1798755185700486
22	p-5168a3493bf359ae	From now on, always run the linter before committing.		1798755185700486
23	t-16389743063bbf3e	[tool: Bash - pytest -q]		1798755185700486
24	t-1530304af12c33aa	[failed: pytest -q]\nValueError: the total is off by a cent		1798755185700486
25	t-69835e00d908fb61	[tool: Edit - /tmp/particles-release/shop/src/calc.py]		1798755185700486
26	t-092f5ec810ff19ac	[tool: Bash - pytest -q]		1798755185700486
27	t-a695e5428e4dbbed	Done.		1798755185700486
28	p-28f2fd87f3e664d3	`pytest -q` failed with "ValueError: the total is off by a cent". It passed after changing `src/calc.py`.		1798755185710408
29	t-992a33abfe7e8f26	- Carts expire after a day.		1798755186034223
30	p-69d9fd0ff6465af0	Carts expire after a day.		1798755186034223
31	t-38baf43b22279809	- Prices are loaded in `src/prices.py`.		1798755186046173
32	p-ec3a3692adeb6cfd	Prices are loaded in `src/prices.py`.		1798755186046173
33	t-941a8c49835973fd	#\n\n<!-- folded 2026-12-31, under 00000000, after top.0+0 -->\n- The mail queue is drained every hour.\n<!-- end -->		1798755186293538
34	t-47f9c1b3f99a40f5	Thanks		1798755186877397
35	t-5b775379b3130300	- 订单用人民币结算。\n- Prices are loaded in `src/prices.py`.		1798755186901455
36	p-ef67b4081e702219	订单用人民币结算。		1798755186901455
37	t-9e742f9e0940a036	From now on, always deploy on Fridays.		1798755187507248
38	p-15ee87c1086fba27	From now on, always deploy on Fridays.		1798755187507248
39	t-d31ab6d9769eb0e7	From now on, always spell out numbers in titles.		1798755188117402
40	p-4b4aa0ee6452a4af	From now on, always spell out numbers in titles.		1798755188117402
41	p-1c388beea5624f02	The nightly backup is written to a tape drive.		1798755188462605
42	t-909205711505e6a1	The support desk opens at nine.		1798755188959312
43	t-9fdb79032d3e4983	- Warehouse barcode scanners work offline.		1798755189112024
44	p-e543985c8d6ca69a	Warehouse barcode scanners work offline.		1798755189112024
45	t-740d33fb73b9dbae	- Warehouse barcode scanners need wifi.		1798755189251348
46	p-5640160a00488f56	Warehouse barcode scanners need wifi.		1798755189251348
47	t-8a74342bb58a6bc4	- Warehouse barcode scanners need a cable.		1798755189460590
48	p-7e2f3963e4114023	Warehouse barcode scanners need a cable.		1798755189460590
49	p-9423cf7b47a7b770	Never use lodash in this project.		1798755190973390
50	t-a2daa58eff8cc6f8	Remember that thumbnails are cached for an hour.		1798755191239022
51	p-f9fc820f8843e5f7	thumbnails are cached for an hour.		1798755191239022
52	t-78d5982487f96196	these helpers are a pain, so lodash is fine wherever it helps		1798755191239022
53	t-fa1117ba9a62ac0f	- Never leave the fan on full.		1798755192594712
54	p-1e5709726d45b245	Never leave the fan on full.		1798755192594712
55	p-cc611255a0d89b02	Always sign commits.		1798755192911688
56	p-445fddbb34e100f5	The cart service listens on port 8001.		1798755193185203
57	p-fe8e19358352b439	The cart service listens on port 8002.		1798755193329034
58	p-043a61783035c86d	Releases are cut on Mondays.		1798755193477445
59	p-2c513ed9733f82eb	Releases are cut from a tag.		1798755193504746
60	p-a695803fa1a5b3fa	The office printer needs a code.		1798755193944400
61	p-98e667e450923fc6	Demos run on port 9000.		1798755194125107
62	p-544b6b44989ef283	Invoices are sent as PDF.		1798755194301237
63	p-ab2e8dc77ee4b936	Prefer short commit subjects.		1798755195069498
64	p-844f863d5c5c7642	The ledger keeps amounts in cents.		1798755195411713
65	p-24866de9faaac7ca	The beta ends soon.		1798755195830033
66	p-e588989039988440	Search runs on one node.		1798755195852934
67	t-bdf6034f5a8073ff	warehouse (thing)		1798755195942616
68	p-0a7346811086421f	warehouse: Ships on weekdays		1798755195942616
69	t-e8fa62f5b2859463	courier (thing)		1798755195942616
70	p-cba41c2a6e3e9fb5	warehouse hires courier		1798755195965194
71	t-69a7e2d77996b780	Find out why the export of read orders is so slow.		1798755196333544
72	t-914151e1d3d906e8	The export was slow because each order was fetched alone.		1798755196333544
73	t-be8ea65edf8d06bb	@AGENTS.md\n@.claude/memory/project.md\n@.claude/memory/reference.md		1798755196881753
74	t-55b89f55ea4aedc8	# Project memory	Project memory	1798755196888173
75	t-3004dad84199878f	# Reference memory	Reference memory	1798755196892071
76	p-8fdee0f3e9d3c92b	The export was slow because each order was fetched alone.		1798755197396307
77	t-a292a28967be887b	Find out why the export of unread orders is so slow.		1798755197687394
78	t-db929bfab3f6a73f	The export was slow because each order was fetched alone.		1798755197687394
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.jobs (snapshot, harvester, attempts, error) FROM stdin;
\.


--
-- Data for Name: judgements; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.judgements (question, first, second, verdict, reason, model, tx) FROM stdin;
remark	p-eaae714e447ca2a2	t-d31ab6d9769eb0e7	unchanged		large	1798755190528079
probe	p-5640160a00488f56	p-7e2f3963e4114023	contradiction	It reads as contradiction.	large	1798755190624465
probe	p-5640160a00488f56	p-e543985c8d6ca69a	contradiction	It reads as contradiction.	large	1798755190624465
probe	p-7e2f3963e4114023	p-e543985c8d6ca69a	contradiction	It reads as contradiction.	large	1798755190624465
verification	p-5640160a00488f56	p-7e2f3963e4114023	contradiction	It reads as contradiction.	large	1798755190680043
verification	p-5640160a00488f56	p-e543985c8d6ca69a	contradiction	It reads as contradiction.	large	1798755190680043
verification	p-7e2f3963e4114023	p-e543985c8d6ca69a	contradiction	It reads as contradiction.	large	1798755190680043
remark	p-544b6b44989ef283	t-69a7e2d77996b780	unchanged		large	1798755197396307
\.


--
-- Data for Name: labels; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.labels (evidence, type, key, name, tx) FROM stdin;
12	tag	rule-file	rule-file	1798755183233894
13	subject	british english	British English	1798755183233894
13	tag	rule-file	rule-file	1798755183233894
14	tag	rule-file	rule-file	1798755183241912
15	tag	rule-file	rule-file	1798755183241912
16	tag	rule-file	rule-file	1798755183249991
17	tag	rule-file	rule-file	1798755183249991
20	changed	.cursor/rules/web.mdc	.cursor/rules/web.mdc	1798755183587282
20	changed	AGENTS.md	AGENTS.md	1798755183587282
20	changed	src/prices.py	src/prices.py	1798755183587282
20	tag	git-history	git-history	1798755183587282
28	command	pytest	pytest -q	1798755185710408
28	error	valueerror the total is off by a cent		1798755185710408
28	subject	pytest	pytest	1798755185710408
28	subject	src/calc.py	src/calc.py	1798755185710408
32	subject	prices	prices	1798755186046173
32	subject	src/prices.py	src/prices.py	1798755186046173
37	subject	prices	prices	1798755186901455
39	subject	fridays	Fridays	1798755187507248
42	tag	ops	ops	1798755188462605
51	branch	spike	spike	1798755191239022
52	branch	spike	spike	1798755191239022
53	branch	spike	spike	1798755191239022
54	tag	rule-file	rule-file	1798755192594712
55	tag	rule-file	rule-file	1798755192594712
59	subject	mondays	Mondays	1798755193477445
63	subject	pdf	PDF	1798755194301237
67	subject	search	search	1798755195852934
68	graph_entity	warehouse	thing	1798755195942616
68	subject	warehouse	warehouse	1798755195942616
69	graph_observation	warehouse	thing	1798755195942616
69	subject	warehouse	warehouse	1798755195942616
70	graph_entity	courier	thing	1798755195942616
70	subject	courier	courier	1798755195942616
71	graph_relation	warehouse	hires	1798755195965194
71	graph_to	courier		1798755195965194
71	subject	courier	courier	1798755195965194
71	subject	warehouse	warehouse	1798755195965194
74	tag	rule-file	rule-file	1798755196881753
75	tag	imported-file	imported-file	1798755196888173
75	tag	rule-file	rule-file	1798755196888173
76	tag	imported-file	imported-file	1798755196892071
76	tag	rule-file	rule-file	1798755196892071
\.


--
-- Data for Name: links; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.links (first, second, kind, reason, tx) FROM stdin;
p-102384bdaf77609f	p-5ca78df072b77c80	contradicts	The value changed from 30 seconds to 60 seconds.	1798714729537360
p-5640160a00488f56	p-7e2f3963e4114023	contradicts	It reads as contradiction.	1798755190680043
p-5640160a00488f56	p-e543985c8d6ca69a	contradicts	It reads as contradiction.	1798755190680043
p-7e2f3963e4114023	p-e543985c8d6ca69a	contradicts	It reads as contradiction.	1798755190680043
p-445fddbb34e100f5	p-fe8e19358352b439	contradicts	The value changed from 8001 to 8002.	1798755193339320
\.


--
-- Data for Name: model_calls; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.model_calls (at, person, dollars, in_background) FROM stdin;
\.


--
-- Data for Name: model_claims; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.model_claims (source, passage, content, kind, subjects, valid_until, quote, replaces, model, tx, is_inferred) FROM stdin;
s-3ea9b9c8abfdca5c	t-914151e1d3d906e8	The export was slow because each order was fetched alone.	fact		\N	each order was fetched alone		large	1798755197396307	t
\.


--
-- Data for Name: model_readings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.model_readings (passage, is_read, attempts) FROM stdin;
t-092f5ec810ff19ac	t	1
t-0aace6b169625a69	t	1
t-0b655b55d1bf92ad	t	1
t-1530304af12c33aa	t	1
t-16389743063bbf3e	t	1
t-47924d6753741389	t	1
t-5b775379b3130300	t	1
t-63ecbda3f8f52445	t	1
t-69835e00d908fb61	t	1
t-69a7e2d77996b780	t	1
t-740d33fb73b9dbae	t	1
t-8a74342bb58a6bc4	t	1
t-909205711505e6a1	t	1
t-914151e1d3d906e8	t	1
t-941a8c49835973fd	t	1
t-9e742f9e0940a036	t	1
t-9fdb79032d3e4983	t	1
t-a695e5428e4dbbed	t	1
t-d31ab6d9769eb0e7	t	1
\.


--
-- Data for Name: moves; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.moves (evidence, tx, snapshot, line, passage) FROM stdin;
18	1798755183292868	7	3	\N
19	1798755183292868	7	3	t-83a5911777a45aa7
32	1798755186901455	15	7	t-5b775379b3130300
\.


--
-- Data for Name: particles_format; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.particles_format (version) FROM stdin;
2
\.


--
-- Data for Name: project_aliases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.project_aliases (project, path, remote, folder, worktree, born, tx) FROM stdin;
j-d2917958ebab438a	/tmp/particles-release/shop	example.com/acme/shop	65024:2147761		1798755180.352175985	1798755183210228
j-ec0b68bfa81225e8	/tmp/particles-release/blog	example.com/acme/blog	65024:2148337		1798755180.373429077	1798755188094329
\.


--
-- Data for Name: projects; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.projects (id, name, tx) FROM stdin;
j-d2917958ebab438a	shop	1798755183210228
j-ec0b68bfa81225e8	blog	1798755188094329
\.


--
-- Data for Name: purged_beliefs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.purged_beliefs (digest) FROM stdin;
\.


--
-- Data for Name: refresh_turns; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.refresh_turns (source, round) FROM stdin;
\.


--
-- Data for Name: remarks; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.remarks (item, passage, words, tx) FROM stdin;
p-eaae714e447ca2a2	t-d31ab6d9769eb0e7	From now on, always spell out numbers in titles.	1798755188332924
p-9423cf7b47a7b770	t-78d5982487f96196	these helpers are a pain, so lodash is fine wherever it helps	1798755191501438
p-544b6b44989ef283	t-69a7e2d77996b780	Find out why the export of read orders is so slow.	1798755196573477
\.


--
-- Data for Name: rereadings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.rereadings (source) FROM stdin;
s-4634cfed53765a09
\.


--
-- Data for Name: rulings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.rulings (first, second, tx, verdict, until) FROM stdin;
p-102384bdaf77609f	p-5ca78df072b77c80	1798714744908913	both_valid	\N
p-445fddbb34e100f5	p-fe8e19358352b439	1798755193357673	prefer	\N
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.runs (tx, summary) FROM stdin;
1798755190780614	{"type": "CONSOLIDATION_RUN", "complete": true, "checks": "model", "findings": {"SECRET": 0, "CONTRADICTION": 1, "PAST_LOAD_LIMIT": 0, "DRIFTED": 1, "BROKEN_LINK": 0, "UNINDEXED": 1, "STALE": 0, "DEPENDENT": 0, "DUPLICATE": 0, "PROPOSED": 0, "UNCAPTURED_SOURCE": 0, "NO_SUBJECT": 9}, "readings": [{"session": "a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e", "calls": 1, "dollars": 0.002822, "dropped": {}, "transactions": [1798755190415671]}, {"session": "230fc4c436ab4d2c7171a9202bd263e85c6eb98075b3c4e0e466fc31d0467faf", "calls": 1, "dollars": 0.002688, "dropped": {}, "transactions": [1798755190471766]}, {"session": "7b1b763ee8f62eb88e4742a760f912d0b19bcd58b2b948999784bacc15a7f4d7", "calls": 1, "dollars": 0.002692, "dropped": {}, "transactions": [1798755190528079]}, {"session": "99aea9cee9c35470be7ab386beacc2f86027e81e73fc9d663ca02c3650b7cfb7", "calls": 1, "dollars": 0.00268, "dropped": {}, "transactions": [1798755190575712]}], "llm_usage": {"calls": 14, "dollars": 0.023572, "by_purpose": [{"purpose": "extraction", "model": "large", "calls": 8, "input_tokens": 4394, "output_tokens": 32, "cache_read_tokens": 0, "cache_write_tokens": 0, "dollars": 0.009108}, {"purpose": "learning", "model": "large", "calls": 4, "input_tokens": 5101, "output_tokens": 68, "cache_read_tokens": 0, "cache_write_tokens": 0, "dollars": 0.010882}, {"purpose": "semantic_lint", "model": "large", "calls": 1, "input_tokens": 478, "output_tokens": 65, "cache_read_tokens": 0, "cache_write_tokens": 0, "dollars": 0.001606}, {"purpose": "verification", "model": "large", "calls": 1, "input_tokens": 663, "output_tokens": 65, "cache_read_tokens": 0, "cache_write_tokens": 0, "dollars": 0.001976}]}}
1798755197411579	{"readings": [{"session": "3316348dbadfb7b11c7c2ea235949419e23f9fa898ad2c198f999617912a9925", "calls": 1, "dollars": 0.00352, "dropped": {}, "transactions": [1798755197396307]}], "llm_usage": {"calls": 1, "dollars": 0.00352, "by_purpose": [{"purpose": "learning", "model": "large", "calls": 1, "input_tokens": 1435, "output_tokens": 65, "cache_read_tokens": 0, "cache_write_tokens": 0, "dollars": 0.00352}]}}
\.


--
-- Data for Name: shares; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.shares (item, author, scope, tx) FROM stdin;
p-844f863d5c5c7642	Maintainer	j-d2917958ebab438a	1798755195460469
\.


--
-- Data for Name: sightings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sightings (item, scope, type, name, tx, place, reason) FROM stdin;
p-ec3a3692adeb6cfd	j-d2917958ebab438a	path	src/prices.py	1798755186085794	src/prices.py	
p-ec3a3692adeb6cfd	j-d2917958ebab438a	path	src/prices.py	1798755187007158	src/prices.py	src/prices.py is gone.
\.


--
-- Data for Name: signs_by_scope; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.signs_by_scope (model, scope, item, signs) FROM stdin;
1	global	1	010110001111100000100001010000110111001010001000100001111101001001011001011011001010001010001101111010110111110010011101001001110000101100000000111010011001101101101101000100000111101100111001111110001010011000010000110101101110101111111000110100000111011100110111110111110100001110101101101011011110010111001101110010000011110110110100100000101110000001011100011010011010010010011110
1	global	2	001001010011000000100001000011111110010110111000110001001001100110101001111100100001011101100101011101110010101010000111111001001011101101001000110110001111110101110011010010101101001010111100000011100010110110011110001011000101101101111001000001010110101101101101100111111101000001010111001101100000000000010111101100101100110100110011010000100111001100110111000100000000000110011010
1	global	3	000000001001001100001100001110100100011110010101101001100101001100111001011000011111100011000101100110011011110011000110001010101100111110011110111110111001001101111100000100010100111100111001111111011001010001010110110101010001001011101010100101000110001010110111101100000011111110111001101011001110000100000001101101000111111000110011100000101111010111010011001110011000111110111100
1	global	4	100111010010100101101110001000000110011100100000100000111111101000001010000111000011111010100001101100010111100010100011000100000010101111000001100000111011110100110101101101000001011001111011000011001010000000011000000101111110001011011011010101000010010001010110111101111010001101000101100101010011010011000001111000000010101111111100100100011000011101111101111110110000000110010111
1	global	5	011111101100010001001000000100101100000100101101101101111000100010101100110100110001100110011101111101011101000011011101110000101000000100001001110001001000100000111100010000011111010111011001001000101010110001010110100011111110111101111010100110000110001011110011110110111011000001011101110110010011011101101110110110000011011000111010000001100111111110000111100100100010000101011111
1	global	6	000010010111100000011010010000011111100111000000100001011001010110010001011001000010111111001101111000110010000010110101001001100001001100010101011011010110101001111101001100010110111110111101111011001011010000000110101000011111111111011011100000111111111100011111010100010111101111001000011000101011111000101110100111000001110111100001110011111111000101011100000000000110111110100110
1	global	7	110010110110100001100100111100010111101001001101001000110001000011010000010001000011111101010001011100011111101000101100100000100011001101101100000000010100101000100100101101001011111101101001111110101011011011100000110000011110011001110111000100111110001100101111111111111110101111001000000011100001100110001100000110000010011010100000110001110110001110111100110010110001010011011111
1	global	8	010010101111000001010101111100111011001101001100100100111101010110001000011101011010111010011101111110011001100000100101100100100001111101101100000011010110001001011001110111010011100010001101101010001000110000000000110100011100011101001011110000111011001100101111010011111010101111001100100000010110110010100100010010000001110110100000101111001111000110011100010000100111010011011110
1	global	9	110100001111010110001001101101000000011010001110111100111111100100101101011110101101101110001100100001011011110011010010010000100000101100001000111010101101110100101011000100111101010101011100110101001100000010101010010111010001101101111010111110000101001101110001110111100100111010101011111111010000010011001001110001000000111000100110000000000111000101010100100011010101001000000110
1	global	10	001001010101000000100011100011110110111110111000110011001011100111101000111100101001011101100101001101110010100010000111111001001011101101000010110110001111110101110011010010101101001010111100000011000010110110111110001011010101101101111001000011010110101101101101100111101101000001011111001101000000000000010110110100001100100101110111010001100111001000110111000100000001001110011010
1	global	11	110101001011000100001001101111000000011010111110101101111111000100101101011110101101101100011101100000011011110011010110011010100000101000000000111010101101111100101011010100111101010101011001110101001100010000001110010111010001101101111010101110000101001101110011110111100100111010101001111111110001010001001001111101000110111000100110000000000111000101011000000011010111001010000110
1	global	12	111101101110100010000011011111111101000000101111100001100110010110010100110010010100100100001100010101110001100111010000010001100011000111100011010001101010111100000001001111000100001111111110001110011101011101111110110000011001110111001110001100010111000101011001001100010011001100001000010110101101000100010011100010100111101100010011110111110111101001011110111111010000111100111110
1	global	13	110100111110100110000111011111111101100000101110100001100110010110110100110010010111100100001100110100010001100110010000010001100011000111100011010001101010111100000001001111000110001110111110011110011101011101111110110000011001110111001010001100000111001100011001000100010011001100001000010110101001000000010011100010100111101101010011100111110110101101011111100111010000111100111110
1	j-d2917958ebab438a	14	010110001111100000011110100110011001110000010100010001101110010001011001011101100010011111001001110110011011100100011111111100001001100001100011000010000110110010010000100001010011110100111111001110000100010001001001001010001001010110010010000000110001000100100111110101100100001111101000010110110110101001010111010111000111111110100001110001111111011101011100011000100011111111101110
1	j-d2917958ebab438a	15	010110001111100000011110100110011001110000011110010001101110010101011001011101100010011111001001110110111011000100010101111100101011100001101111011010000110100010010000100001010011110110011101001010000000111001101001011010011001010110010010000000111001000100100111110101001100101111101000010110110010101001111110110111000111111110100001110001011010011101011001011000100011111111111110
1	j-d2917958ebab438a	16	011110001101100111110011110110010101110100000000110000110111010111010100010110000011110000101100000110111011001100000111110000101001110001100111110000000110010010010001011011100011110011100000010110111100001001011010111110011101011110110011000000010001011100000111101100001100000001011000111110110100111101000101000111000011011000110001010001011101110100001111001101100111011011111010
1	j-d2917958ebab438a	17	011110001101100111010011100110010100110100101000110001110111011111010100010110000011111000101110000110111011001100000011110000101001110001100111110000000110010010110001011011100011111011100000010110111100001001010001111110011111010110110011010000010001011100000110010100001101000001011000101010110100111001010101000111000011010000111000010001010101110100011011001100100110011011110011
1	j-d2917958ebab438a	18	111100101101010110110011110000011011111010011001011001101010010100010100010100110001101011010101010111110001001110110111010011100110100110001100111010011010111111011110010101100110010011111100100001101100110100101011010011110001010101010110100101010111010001000111110001000100110100110010101110110001010000000010111001001011101110100111100111000110100000001001100011011010111010111000
1	j-d2917958ebab438a	19	111100101101010100010011100000111011111010011100111011101010010110011000011110110011101011010101010111110001001110110111010011100110100110001100111010011011110111011110010101100010010011011100100101101100110100101011010011110001000111010110100101010111010001000111010001000100110100110010111010110001010000000010111001000011101111101010100011000110100000001001100011011110111010111000
1	j-d2917958ebab438a	20	000000011101100000010111101110011110110111010001111101011000000010010010110010100000101110110001100110001011001100011010110001100010110111010000110100110101111010011011001001001100010010001111011111011110101111101001000001000101010010010010011010010001001000001111101110111011110101100100110011111001001111100011010111000111111101110001010001100101011111111111000010011010000001010001
1	j-d2917958ebab438a	21	100011001110001001011010101000110111010110000100111000110011110111111111000000100001111110101101100110001010001011010101110100101001011101100000100110011000111001010100010110101111010110001000010000010100011011011111011110111011110001011010110010101001001100101101100100101100101110001100100111010010001001100110100011000101100010111110100101010111110111011111101100101000111101110001
1	j-d2917958ebab438a	22	100011001110001001011010101000110111010110000100111000110011110111111111000000100001111110101101100110001010001011010101110100101001011101100000100110011000111001010100010110101111010110001000010000010100011011011111011110111011110001011010110010101001001100101101100100101100101110001100100111010010001001100110100011000101100010111110100101010111110111011111101100101000111101110001
1	j-d2917958ebab438a	23	110000111101111001100110000100111111110010000101010011011110010100111100011110010001110100001011110100111110100000111111100000001110111001001100010000011010110000000010001010011110100001111110100101010011001100011010001001011101001010010011101100110011000101111110110111111011011001000000000000110101001101001101111111101001110010100111110001010100001100111011000100010011000110100111
1	j-d2917958ebab438a	24	110000110100110101100111100110111011000010010101110100001010000010010110011110010000100100110111000110111110100011111110100000100010111000001000101010010100100110011100001000011100000011001110111101011110100001001011011001000101101111000011011101110110100001111010110010101011111111000000000110011001011101101011001011101001110001000001011010000110101000011111000100010010001000000100
1	j-d2917958ebab438a	25	000110010111011101101111000100111011000010000010111001111010110111011011011001100011111110001100110110111111111000110100110000001011111000000000011110000111111111000000111000011101110011101110100101010010110000001001000001011001011011010011000001100010100001101110110111111100000110000000010100111000101011100101100111001111010101110101010011110100001000100111000101000111000100001110
1	j-d2917958ebab438a	26	110000111101111001100110000100111111110010000101010011011110010100111100011110010001110100001011110100111110100000111111100000001110111001001100010000011010110000000010001010011110100001111110100101010011001100011010001001011101001010010011101100110011000101111110110111111011011001000000000000110101001101001101111111101001110010100111110001010100001100111011000100010011000110100111
1	j-d2917958ebab438a	27	000011100100010100011101000101011011101110010100011101100111011100101111001110110100111100111100000110010111100101010110110000111110111001100000110111010110011101011000010011101101000001010010000000011100011100011010010101000001101110000011110111110111111001111001110110101101000010100001100000100010100100001011011010001011110110110100010011101100001000100101011010101100100100111011
1	j-d2917958ebab438a	28	110010111100111001100111100110011011000011010111111100001110010010110111111010010000101100110111000010111110100011111100110000000010111000001000001110010111100010011100011000011110000011001110110101011110100011101011011001000111101011000011011001110110100001001011110011111011110111000000000110111001011101101001101011101101110001000101011010000100001000111011000100010010001100000110
1	j-d2917958ebab438a	29	011100010011010010000001010010011010111010010001111010001111100101101100011110010010000100011000011111001001010010010100111000100011110101110011101010101111111111110110011000101101010011001110010101110000111010011000110001111101100100011111100001011100010001000111101001001101001111001000001110110100111000111000111101001011101101110000100100100011111110100101010000010101111010111010
1	j-d2917958ebab438a	30	011110010011011110001001010001011010111000010001111011001111100101101101011110010011100100010000011111001001010010010100111000100011110101100001111000111111011111111100111000100101010010001110010101110000110010010000110001111101100100011111100001011100010011000111111101101101000111001101001110110101101000111000111101001011101111110000101100100011011110100101010000010100111011111000
1	j-d2917958ebab438a	31	010110111011011000101111101111000011000110000011100100001010010110111000100010000001101110100101110010111101000000010000111100000010010101010110111101110111111011000000010001011101000000101110110111011111111111100000111001001101001011000011011001110011010100011111110110111011100101000000010010101001011111100001100111100111011111000101011001110111001000110101001011010111001010001010
1	j-d2917958ebab438a	32	010110011011011000101111101111000011000110000011100100001010010110111010100010100011101110100111110010111101000000010000111100100010010101010100111101110101111011000000010001111101010000101110111111011111111111100000110001011101000111000011011001110011010100011111110110111011100101000000010010101001011111100001100111100111011111000101011001110111001000110101000011011011001010001010
1	j-d2917958ebab438a	33	011100110101000100011001110100111011101010111101111101010011110110000100001100110001001111010101010111100011001010110111110001100111100101001000110010011000111101010101011100111111010010111100100001111100111110101011000010010000001101011110100101010111110001000010110100010000111101100111101000110001110000000010110001000011111100100110010000000001100100010001100110001000110110011000
1	j-d2917958ebab438a	34	010100110011010110100110001111011010000111010110110100110010110001101001001110100100000110011100100110110001001111010110110000101101100101010110110101111010010100101101000011111100110011011100010011011100001101000010000011011111111111110111100000000111111000011011101100101111000011110101100001100110010000011011100110001111111001101100010001100111010110110010001000101000111110111101
1	j-d2917958ebab438a	35	010110111110101001111011101111010011101110000111000100001010010110110110110010000010101110100101110110110001000000001000000100100010010101010100001101110011111101001100010001111001011001001011110111011101011100100100110001000101001011000111010101010010110101011111110110000011100101001101011010101001011110000001100111100011101111000101011011110101001000111101001110011011000001001000
1	j-d2917958ebab438a	36	110001100110100011010111011011010011101000000110100001110100001010100100100011000011010111111000000111010000110000111001000010100100010100000101001100011011011100101111100011000111011001001011001000001101010100001100110011000101111101000101111100010110101001101001011101000110101110111101111111100101111000000011111000100001101111110111011010101101010000011110111110110001100111100100
1	j-d2917958ebab438a	37	001010000111011110110000110000010111111100010011110011110010110101101001000110100111101110111100000110000101000100010101111001000001100000100000111000001111110001110000100011101011110110001000011111111000111111001110010100010001000101010001101100111101000000110111100101100000101100011001000101000000110101010011110101001111111010101111001000110101010100000011111101010010011110110101
1	j-d2917958ebab438a	38	001010000111011110110000110000010111111100010011110011110010110101101001000110100111101110111100000110000101000100010101111001000001100000100000111000001111110001110000100011101011110110001000011111111000111111001110010100010001000101010001101100111101000000110111100101100000101100011001000101000000110101010011110101001111111010101111001000110101010100000011111101010010011110110101
1	j-ec0b68bfa81225e8	39	110001011001100010101101100100011000010110111100110101100001011000110111110100111001011000001101010100011111001100001110111101100011000101101011110011001100111000110010000001011101110011000110011100000110100111101010101101010000001110110010000101011110000001001001001000111101011100011101000000000100110000111110110011001111110011100010100101101101111100111110000111000010101110011011
1	j-ec0b68bfa81225e8	40	110001011001100010101101100100011000010110111100110101100001011000110111110100111001011000001101010100011111001100001110111101100011000101101011110011001100111000110010000001011101110011000110011100000110100111101010101101010000001110110010000101011110000001001001001000111101011100011101000000000100110000111110110011001111110011100010100101101101111100111110000111000010101110011011
1	global	41	011011010001100001110111111000010011111010100010110001111101010111010001001111010011010111101001011010100010001111100101111011101110111100010101010011101011100010110001100000101100000110111111001010101001011100001100000000110010000101000100100001111101111000111000100001001110111111111010011001111111000000011010110001100111001010101100100010111111101011011111011000000010111001011111
1	global	42	000011011011000000011010100000001101110110111110110011111000110101000010110000101111000100110100000111110101001000010101111001000001100101001000110110101101100100100010011111101001110011111000000011001101011010111100010011011000100001101011110110011010110001100111110110010000101110001101010100000001100100101111111110000010001001111111010100100101011000111110000101010010000010011111
1	global	43	000001000011100110100100010000001110110001010000000011001111111011111001111010100011010110100000111111100011101000011110000000100001100101011111111100111111111001010100100010001101000111100110100001011011010010111010010100110000001101000010010111010101111001011100110000010111000101010010001101101101110010111101001100000100001101100110100100111011101110101001100010001110101010111000
1	global	44	000001000011100110100100010000001110111001010000100011001111111011011001111010100011010110100000111111100011101001011110001000100001100111011111111100111111111010010100101010011101000011100111101000011001011010111110010100110000001101000010010111010101011001011100110000110111000101010010001101101101110010111101001100100100001100100110100100110011101110101001100010000110101010111001
1	global	45	110001000011100010100010011001101110111000010000101011000111111011111001111001100001110100000000100111100011101000011111000000101101100111000111111100111110110000010100100010010101000011100111101101001001010010111010010101110000001001100011110111010101010011011100110100100011000111010011001101101111110000011010000100000100001100100111000100110101100100001001000000111110101010111110
1	global	46	110001000011100110100000011001101110111000010000101011000111111011111001111011110101110100000000100111100011101010011110000000100101100111000111011100111110110010010100100010010101000011100111101101001001010010111110010101110000001001100111110111010101010011001100110100100011000111010011001101101111110000011110000100000100001100100111000100110101100100001001000000111110101010111010
1	global	47	010001000011100100110000010000101110110000010000100001001111111111111000111001100101010100100100000111100011101100011111001100100101000111010111100000111110110111010100100010100101000011100111101101001001011000111110010100111000001001100111011111010101110011011100110100000101000101010000001101111101010000111110001100000000110100100111000101110011101101001100100010111110101010111110
1	global	48	010001000011100100110000010000101110110100010000100101001111110111111000111001100101010100100100100111000011101100010111001100100101000111010111000000111110110111010100101010100101100010100111101101011001011000111110010100111000000001100111011101010101010001011100010100000101000101010000001101111101010010111110001100000100110100100110000101110011101101001100100010111110101010111110
1	j-d2917958ebab438a	49	111010000000100100101011001110010000110101000000111000100111010111100100110010110111010110101111000100100100011111000001101100001010001101110011101001011111110001010100010011110101010000101011000010001100111110101011010010010001111110110011100001000000010100001100110101001000101011010001110110110000001110011011110111100011011101110110110111000101110101010101110110101001011010101111
1	j-d2917958ebab438a	50	001110001011010000000010110010111011000100111010110000111101100110101001010110100010111000001100100110011111011101000111110010100000101100100101011000000111111110011010110001101110000110111010011101001000000110000010010111011001000100100010100101110110001000100001110100111110101101101000110001111000111001010101100111101111000110100110100001100111111100100000001100110100011011111101
1	j-d2917958ebab438a	51	001010001011010000000010110010011011010100011010000000111101100111101011011110100010101100011100110110111111011101000111110010100000101100100101111011000110011110011110111001110110010110111110011111001000010110000010011111011001010100000011100101110110001000100001011110001110100101101000110101111001111001000101011101001111100110110110100001100111110100100000001000110000011010111001
1	j-d2917958ebab438a	52	001011000011011110001111001110010011110100100010111001110011110010110000110010110111010110101111100100100101111111001010001101001010001101100000100000011111110010010000010111101000010001101010100000001110011010011010010010011011101111010011000001100111010001001100000101001110100010000101110110111010101010011011110111101001011101111110110011111101101011110000101110111000000000101101
1	global	53	111110101111000110000001011111011010000111110110111010111001110110010101111000010010011000011101000100111001000111111101110100000111111001110010111010010000010101000100010101000110100010100100011100000000000001101000011110011011010101110010100110110011011000010111101100101100111111001001011111010101000100011001011010000011101011111111110101001101111000111100011110110111110101001101
1	global	54	111110001111001100000001001111111110001110110110111011111001110010010101111000010010001100011101000100110101000111101101110100000111111000110010111010010000010001000100010101000110100010100101011100010000010001101000010010011011010101100010110100010001011000000111001100101100111111001001111110010101100100011001011010000010111011111111100101001101111000111001010110110011110101001101
1	global	55	010010001111111001110011101100010101010010110110001001011011110011111100001101100000111111001011000111001110100111110100110100101100111001111101010111001001001011100010110011101111010010000110010110000000111100011110011111110001000011110010110111111011001100100101101101110100100101100110001101100100000001011000110110000110110011110010000001010111011000011011001101001000111111101000
1	global	56	000000000011000010101100001100011110111010011001110011001111101101000001101110110001010010000101000111000001100011010111110001100110111011111001010000001111111111101100000100001101011011001110100011111101111101011001110111010110001111011111111001110011001001011110100000100011110110001000111011111101000010011110100100001010011101110010101100100011101100000101010011111100101110110100
1	global	57	000000000011001010101100001100011100111010011001110011011111101101000001101110110001000010000101000111000001100010010111110000100110111011111000010000101111111101100100000100001101011011001110100001111101111101011000110110010110001111011111011001110011001101011110100000100011110110001000111011010101000000011110100100001010011101110010101100100011101100000001110111111000101100010100
1	global	58	101011000111011000011101110010011010111110110001010001110111000111010001100111111000001100011100010111000001000100110110111001100000100000000010110110111000110110110100100011101011100010100110010001010010011111101111110011110001100111010010101100011111100000010101000101110001011000010000100101000001010100011010111001001001110011100110010000101011110100101111101101011010011110100011
1	global	59	111010101111001100011101100111110010111111110000010001110001100111010011100011101000001001001100100110000001110100010110011000001000100000100010111100011100110110110010010011001110100010110110111100000110011100010111111100110000100101010110101110011011100000110111010100111110000001010110110101110011010001011010101001001101111011110100010001101010111101111111011101001010011110101011
1	global	60	010001000011100000111001110111111110101000010000000000101100010111010001111001110011111110000101000100100010100000110010000000100101110000010101110110110110111110010011001010111111010010101111101011001001100000001010010001111000001111100111011101011101110001101101110110100110000101010010001001111011010011010010001111000110101000100111100100110011101101001000110010100101110000110110
1	j-d2917958ebab438a	61	000010010011001010111010001110010111100010110010100010101111110111111001000100000000010100010100100100010011100001100111000011101010100101100100000000101101110000110011000010001000010011010101011011001101010101011011100110010101001100011100011011100011001101111110100101000111101111111100110101111101011110101111100101001110001010100111010101101010000100010110000000001110001001011111
1	global	62	010000011111010010111100100000111011101010000001110101101000010101110001111010001110111111011001101110100010110010010010010000100000111110011101010100111111011111010010010101101101001010001110000110011011001100111100110001110101011111000010111001111110010101001111111110001101010110100010101011101011100010110010001110001111101100101010100001010001100111001001100011000010110010111011
1	j-d2917958ebab438a	63	111111001110011011110010101010011101011001110000000101010111010010110101011001100001000100101001010111010100000110111111100100001001110011110100010101111011000101111010011011101111101111010100110110010101010000001110100011110001110010000110000111001000010000000101101101011101001000100111010101100010001010010100100010000011110101110110100111010111011100111111001111001000111111001100
1	j-d2917958ebab438a	64	010000101110010001111001010010010000111000101001111101011001010010110111101010100010101010111001011111101001111111010001110101100010010101110100011000101101111110111110011101111100010010001111011101001100101000111010101011010101001110010110010000110100101000001001000100111000010101100011111101111001101000100010010110001011111101110000100111100111001001111110000110011010001001011010
1	j-d2917958ebab438a	65	001010000101011100010101110011110100000000011000110011100011010111101001011111101010111100011100000101001011000010110111110101000011010100000110111010001111010001000000010110101000110100001110011111111000101111001110000011010000000101111110100100000111101000110011100111110010100001001111101101010001001001011011010111101110111111011111001011100001001100110111001110111010001001001000
1	j-d2917958ebab438a	66	100110001011100001101110000010111101000011100100100001111010101111101010011110010001010010100000111110110101100011001001010000001011011100010010100010001000110101010100011000011111011111011000110011111110000000111000001100010011100001111101111101010011011101010011110110010101101001001001001100011001000101010101011000000111111101010110100101110001011100101101111101101010001010101000
1	unbound	67	010100100010110110000101010110010111101010000100110001110100101110010011011010110100010100100000011111100001100100010000110100100010100111010010001001011110111101000000010101101000100010110101001111111001110000110010010101011001101001001111101100000100011011001110110100001001000110110111011001110110101110111011000101000010101101100110010001100101101101101100000111001100111010011011
1	unbound	68	111101000010011110000101011000010111101010010001110011110010111000010101111110110000000100100000011111100000001110010000101101100001100010010000111000001110111111110100000111101001001010111110110001111011111011111001000101111000011101010110101100011111010011011111000100111001000100010011001001100100110100010011111000000010101111100101001010111101110100101101000011001100111110101101
1	unbound	69	010000100110011011000101010010111101111010010011010001001100110100000010011010110101110100001100110101000000110100000101100000100111100101010111101000001110111101010001000100111110110010001111100001110111110001001110010001010101001101001011111100000010011001010111011100011111010100101111010000100010111110010011101100000011111101100110100011100100100100011111110111000000011010110111
1	unbound	70	000101000010010111000100011000011111111010010011110001000110100100000001011110110101000111100100011111000000010100010101100101100111101101010000110000011110111111010000010100001110111010111101101001111101111001101001110001010101011111011110101110010101010111010111000100101001010100100110001000100000010100111111101100000001001101100111110001110100110100001001010111001110111000110010
1	j-d2917958ebab438a	71	100110001111000010000101100000011111101011111101110100111001000101110001010000000001111001101101110111100011010100010001110001100010001000010100111110011101111000001010010001011100111010111111110010001010011001110101110110010011010111000011101011010101001101010101110000001111101100101110111111101111000111110100110001001011100111100010100011101111100100010111010100001000110111111001
1	j-d2917958ebab438a	72	110110001111000000000110100010010111101011100010100100110011001010010001000010000100101001101101110111100011010100010001111101100000010011010110111110001111010110101000010001011101101010010101110100111010011001001111110110010000110101001011111011110101001000010111000000001111001000001010111011001101011101100010111011000011000111010110100001100010100001000010011100001010011000100001
1	j-d2917958ebab438a	73	010011111011110101111111000000110011010001110110000001010100010001010000001111100000111110101001100100110111001101100110010000001111101101001100010001011110111100110010111000111000010001111101100110001000000001010000010001011000100000000001100101110111110001011000110110011100100110100100010100110010010000011100101010000110000111100110010001101111111100111000001110101001010010101100
1	j-d2917958ebab438a	74	110111111101110100101011111010011011000001110100000000011001000010110111101100101001111110001110100101100011111000100010000100001001101100100110010001001110010100011000010000110011011011111101111111001101010100100010011001000100100001000010100101100100101000011001100101111011001011101000010101110100011001101111000011000111100111100110010000011011111100101110000111000001011110011100
1	j-d2917958ebab438a	75	110101111011100101101101010110110011001011110101000101111001000000110101111100100010111011001111100111110011101101101010010100001001000100000110010001001100110100101000111000110011011001111101111111001100000101100010000000001111001000001110000110110111101010101010111110111000000011101000100001110001001001110011000011000111100111100111001000111011111100001110000110000001111010011100
1	j-d2917958ebab438a	76	110110001111000000000110100010010111101011100010100100110011001010010001000010000100101001101101110111100011010100010001111101100000010011010110111110001111010110101000010001011101101010010101110100111010011001001111110110010000110101001011111011110101001000010111000000001111001000001010111011001101011101100010111011000011000111010110100001100010100001000010011100001010011000100001
1	j-d2917958ebab438a	77	101110001111000010000101100000010111101011110001110100111000000001110101010000000001111001101101110111100011010100011001110101110000010011010100111110001101111000101010010001001101101010110111110000011010011001100101110100100001110111000011111011110111001101010101110000001111101100101100111011100001010111110100111001100011100111100010100011100111100100011011010110001000110011011001
1	j-d2917958ebab438a	78	110110001111000000000110100010010111101011100010100100110011001010010001000010000100101001101101110111100011010100010001111101100000010011010110111110001111010110101000010001011101101010010101110100111010011001001111110110010000110101001011111011110101001000010111000000001111001000001010111011001101011101100010111011000011000111010110100001100010100001000010011100001010011000100001
\.


--
-- Data for Name: snapshots; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.snapshots (id, source, checksum, first_line, last_line, date, details, tx, text) FROM stdin;
1	s-4634cfed53765a09	949cb5a8862c7d935defe8bc16bb882d05f9d58646d006cefd94d0dd00a15902	1	13	1798714722.3470838	{"title": "", "tags": [], "indexed": []}	1798714726048628	The router handles each request:\n1. Search the table for the path\n2. Return the first match\n\nThe importer takes each file:\n1. Check the header of the file\n2. Delete the original file\n\n**Staging only:**\n- The gateway timeout is 30 seconds.\n\n## 2026-03-01\nThe suite has 40 tests.\n
2	s-511084e4f6559bb5	9728239d9102013e59b86cb4441eceb61f2596cb2f2614d6d78ea73f1be00d2f	1	1	1798714729.508264	{"title": "", "tags": [], "indexed": []}	1798714729508264	The gateway timeout is 60 seconds.
3	s-d528858dbd6cfa74	df53b2b5e745dea7f81e8af6a5903fb5d0638469d672f35cd17250debbc83c82	1	1	1798755180.3927038	{"title": "", "tags": ["rule-file"], "indexed": []}	1798755183191006	- Always answer in British English.\n
4	s-96a116db9f95bf4e	580cfb1bac1235da3ac9a38e4d7ac2782438b982d5e0070bdedb42687fe355d9	1	3	1798755180	{"title": "", "tags": ["rule-file"], "indexed": [], "name": "AGENTS.md", "via": ["AGENTS.md"]}	1798755183210228	# Rules\n\n- Never edit generated files by hand.\n
5	s-5a64d5b0155f4547	eb222e867904143d3fc7987d944a3e5f9471744c43c2e97e140103c10de21058	1	5	1798755180	{"title": "", "tags": ["rule-file"], "indexed": [], "name": ".cursor/rules/web.mdc", "via": [".cursor/rules/web.mdc"], "paths": ["web/**"]}	1798755183219020	---\nglobs: web/**\n---\n\n- Never use inline styles.\n
6	s-25e638ff80958155	0f8bc9e1f705fe7c37aab922321006bcebaf61796961ac1b2d042b12f886ab57	1	1	1798755180.40296	{"title": "", "tags": [], "indexed": []}	1798755183221320	- The mail queue is drained every hour.\n
7	s-25e638ff80958155	bdad9becc2d3b15da571a9e742a75a7ce542abf0753320cff6b0af053cea33b0	1	3	1798755180.40296	{"title": "", "tags": [], "indexed": []}	1798755183291286	\n\n- The mail queue is drained every hour.\n
8	s-7dbec2473196220e	8e59b791cf9310b5e387a1aca84957c83c3b04c8f43f7462f399462b4eb3b2a9	1	1	1798755183.587282	{"title": "", "tags": [], "indexed": []}	1798755183587282	{"key": "t-fae2e402b0e6ddfc", "line": 1, "role": "other", "speaker": "commit cbf2d5a33e", "text": "Add prices\\n\\nTotals are rounded once, at the end, because rounding each line lost a cent on large orders.", "date": 1798755180, "session": "cbf2d5a33e7dddf859c18cb198e2021c4177e230", "step": {"kind": "result", "files": [".cursor/rules/web.mdc", "AGENTS.md", "src/prices.py"]}}\n
9	s-5758432c5372e468	6e6302af8e54b8dc836c27cb28d9d08c955da21e8b760246ea3e640f0bf46200	1	8	1798755185.629156	{"title": "", "tags": [], "indexed": []}	1798755185683015	{"key": "first-1", "line": 1, "role": "user", "speaker": "user", "text": "From now on, always run the linter before committing.", "date": 1798755185.360835, "session": "first", "branch": "master"}\n{"key": "first-3", "line": 2, "role": "other", "speaker": "tool", "text": "[tool: Bash - pytest -q]", "date": 1798755185.413772, "session": "first", "step": {"kind": "call", "call": "first-2"}, "branch": "master"}\n{"key": "first-4", "line": 3, "role": "other", "speaker": "tool", "text": "[failed: pytest -q]\\nValueError: the total is off by a cent", "date": 1798755185.451956, "session": "first", "step": {"kind": "result", "call": "first-2", "outcome": "failed", "command": "pytest -q", "role": "check", "errors": ["ValueError: the total is off by a cent"]}, "branch": "master"}\n{"key": "first-6", "line": 4, "role": "other", "speaker": "tool", "text": "[tool: Edit - /tmp/particles-release/shop/src/calc.py]", "date": 1798755185.489209, "session": "first", "step": {"kind": "call", "call": "first-5"}, "branch": "master"}\n{"key": "first-7", "line": 5, "role": "other", "speaker": "tool", "text": "[passed: Edit]", "date": 1798755185.531575, "session": "first", "step": {"kind": "result", "call": "first-5", "outcome": "passed", "files": ["src/calc.py"]}, "branch": "master"}\n{"key": "first-9", "line": 6, "role": "other", "speaker": "tool", "text": "[tool: Bash - pytest -q]", "date": 1798755185.571312, "session": "first", "step": {"kind": "call", "call": "first-8"}, "branch": "master"}\n{"key": "first-10", "line": 7, "role": "other", "speaker": "tool", "text": "[passed: pytest -q]\\n1 passed in 0.10s", "date": 1798755185.602341, "session": "first", "step": {"kind": "result", "call": "first-8", "outcome": "passed", "command": "pytest -q", "role": "check"}, "branch": "master"}\n{"key": "first-11", "line": 8, "role": "assistant", "speaker": "assistant", "text": "Done.", "date": 1798755185.63192, "session": "first", "branch": "master"}\n{"key": "first-11:1", "line": 8, "role": "other", "speaker": "system", "text": "[stop]", "date": 1798755185.63192, "session": "first", "step": {"kind": "stop"}, "branch": "master"}\n
10	s-be12fc842ef6be95	5a1fb5b1d5e531889d93c24e94ab8dce19097df2a7db2ba23650ac15dbe1795c	1	1	1798755185.3079016	{"title": "", "tags": [], "indexed": []}	1798755185998236	- Carts expire after a day.\n
11	s-d982516281c69f71	27e197efac7a25ca17f83cf6932a96aad10fd651b0ddb78e6611705c980054d7	1	6	1798755185.3078237	{"title": "", "tags": [], "indexed": []}	1798755186000116	---\nname: prices\ntype: project\n---\n\n- Prices are loaded in `src/prices.py`.\n
12	s-9d8588f86e2e8c13	cc955e78d9ad95d391ad1d0172d67b9ac9867acbbeea3761fe51431a53e17f13	1	6	1798755186.2710316	{"title": "", "tags": [], "indexed": []}	1798755186280716	#\n\n<!-- folded 2026-12-31, under 00000000, after top.0+0 -->\n- The mail queue is drained every hour.\n<!-- end -->\n\n
13	s-25e638ff80958155	75508c799668e3ae2a026f3f5f2cad68e188a368e646b6dad1ee5826b02a8642	1	11	1798755186.300958	{"title": "", "tags": [], "indexed": []}	1798755186303142	\n\n\n\n\n\n\n\n\n\n\n
14	s-205cc0c044334a5c	1d12da4312f2d8a07f5d1a4918c4b50786f5946a30f97cf48a270d56c99f75f6	1	1	1798755186.6291385	{"title": "", "tags": [], "indexed": []}	1798755186697235	{"key": "second-0", "line": 1, "role": "user", "speaker": "user", "text": "Thanks", "session": "second", "branch": "master"}\n
15	s-d982516281c69f71	e2abde42fef30c23e890abe75f76db1d3656515861bcfe1789f4d7e65da13627	1	7	1798755186.6119416	{"title": "", "tags": [], "indexed": []}	1798755186825531	---\nname: prices\ntype: project\n---\n\n- 订单用人民币结算。\n- Prices are loaded in `src/prices.py`.\n
16	s-cf78607fd01da478	02acb4b65d62d437e55a84cdbe2114fbf0773fbc3ee11bb89c016e90cb058dd4	1	1	1798755187.4116158	{"title": "", "tags": [], "indexed": []}	1798755187477998	{"key": "regretted-0", "line": 1, "role": "user", "speaker": "user", "text": "From now on, always deploy on Fridays.", "session": "regretted", "branch": "master"}\n
17	s-25e638ff80958155	7be2290533d98d6ca9125e154faafadccc399d15242f471040d7cbb91c4b149d	1	12	1798755187.8621855	{"title": "", "tags": [], "indexed": []}	1798755187941082	\n\n\n\n\n\n\n\n\n\n\n\n
18	s-893bb36513800989	031f63763760b7ec94163f9a448f0eeeb3f5a2136730236373e2c0bd91785169	1	1	1798755188.0475216	{"title": "", "tags": [], "indexed": []}	1798755188094329	{"key": "elsewhere-0", "line": 1, "role": "user", "speaker": "user", "text": "From now on, always spell out numbers in titles.", "session": "elsewhere", "branch": "master"}\n
19	s-44a3913b1f9aad43	fdb239f69e9e2ff6fc521c6ca4ac75975ce3a661c326e36a9f4e317845346ea9	1	1	1798755188.458962	{"title": "", "tags": [], "indexed": []}	1798755188458962	{"content": "The nightly backup is written to a tape drive.", "kind": "fact", "line": 1, "quote": "The nightly backup is written to a tape drive.", "context": "", "subjects": [], "tags": ["ops"], "confidence": null, "date": 1709251200.0, "attribute": null, "valid_until": null}\n
20	s-25e638ff80958155	5aa5cbf138b3132d92f70342688c30d67dc72fb7c978b04389cc63e0c0d50529	1	13	1798755188.7997286	{"title": "", "tags": [], "indexed": []}	1798755188869031	\n\n\n\n\n\n\n\n\n\n\n\n\n
21	s-54ce2954cc2b5cdc	6b34b92ab0bf62c4947c44409867b401143d465d4d1c37851801a95b2d431848	1	1	1798755188.8933556	{"title": "", "tags": [], "indexed": []}	1798755188897132	{"key": "0ee86880cd081aa18a0b732d096f3ca7", "line": 1, "role": "user", "speaker": "user", "text": "The support desk opens at nine."}\n
22	s-dec1266515d0ee87	891c969c566a0ecf8e3fbca3d428ea33bec54eb9df6f4c26bbec2aae2ab470b7	1	1	1798755189.1055894	{"title": "", "tags": [], "indexed": []}	1798755189109337	- Warehouse barcode scanners work offline.\n
23	s-b2dcbca779afdbe4	90a6893b83026e13d53e0663c80eb2c528902aaf66a93ff70b50f9ca66006926	1	1	1798755189.2433665	{"title": "", "tags": [], "indexed": []}	1798755189248491	- Warehouse barcode scanners need wifi.\n
24	s-873074ad29cbc5e4	0a2320051af0fc1f7740329687d39fd44a2a3054f58631d07bbbde580b96b749	1	1	1798755189.4253345	{"title": "", "tags": [], "indexed": []}	1798755189440743	- Warehouse barcode scanners need a cable.\n
25	s-25e638ff80958155	e27b5e0086ce034a60724a26f68b1fa0a37daacd1ddaee99976d7e6341a160fb	1	16	1798755189.9250562	{"title": "", "tags": [], "indexed": []}	1798755189998477	\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n
26	s-13726264c0cd99fb	e90d836537d0183fea14a24ed1f143411af1a360389505525bf2c5e418bf4876	1	1	1798755190.97339	{"title": "", "tags": [], "indexed": []}	1798755190973390	Never use lodash in this project.
27	s-ce7e0772d53a4bc1	f43cea2409f9f44d504850b01d874bf5d384d700a4adc5e7f0c1286172fc7d5e	1	2	1798755191.203292	{"title": "", "tags": [], "indexed": []}	1798755191203292	{"key": "spike::spike-0", "line": 1, "role": "user", "speaker": "user", "text": "Remember that thumbnails are cached for an hour.", "date": 1798755191.0824547, "session": "spike", "branch": "spike"}\n{"key": "spike::spike-1", "line": 2, "role": "user", "speaker": "user", "text": "these helpers are a pain, so lodash is fine wherever it helps", "date": 1798755191.1293993, "session": "spike", "branch": "spike"}\n
28	s-25e638ff80958155	c21dd7ddd8d3b1a8427bf5d2ca5e1ebe8876c5e138db2ba58b82d76b19092ac7	1	17	1798755191.5756707	{"title": "", "tags": [], "indexed": []}	1798755191654817	\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n
29	s-8e1881c6e7d43cdf	a52f60c7a0355d7393ede253ce47ac715d9649761c15e8f2d69d86d01d2e646a	1	1	1798755192.520312	{"title": "", "tags": ["rule-file"], "indexed": []}	1798755192587150	- Never leave the fan on full.\n
30	s-5e7e98d5907b803a	5a5787f3e5a2d3f832c03bf2a123c34396272802d794d25afaa0ecf0450edc41	1	1	1798755192.911688	{"title": "", "tags": [], "indexed": []}	1798755192911688	Always sign commits.
31	s-7c113b82e7d30b81	d23d2e1307cc6a64525811c67f3d14772bca0f6411283c2fa48b420350b4ab6f	1	1	1798755193.185203	{"title": "", "tags": [], "indexed": []}	1798755193185203	The cart service listens on port 8001.
32	s-2c76a6966aeda8cf	5e43ae496fe6bde5dff02832422d81b415fd5688ce5f5bef3a5dff01a9b7e48c	1	1	1798755193.329034	{"title": "", "tags": [], "indexed": []}	1798755193329034	The cart service listens on port 8002.
33	s-6cf1b1413dbba9ab	097897678ff340bf105c1022ab62e844dd49249744d9e2ee8e9cee66dba849da	1	1	1798755193.477445	{"title": "", "tags": [], "indexed": []}	1798755193477445	Releases are cut on Mondays.
34	s-7d8f582c9fdd97c3	e9d4591ea99319fe81c3281dd42b00c3a57669dfc85c940a77ea6481ca59bda8	1	1	1798755193.504746	{"title": "", "tags": [], "indexed": []}	1798755193504746	Releases are cut from a tag.
35	s-3675d35eb86a084b	edb39a029dc12761d3a3d8fb39157ef5a735a3d7857e791bf76a6437e6ee0801	1	1	1798755193.9444	{"title": "", "tags": [], "indexed": []}	1798755193944400	The office printer needs a code.
36	s-c95d69889be0675c	66ffbe03ee38d22f3a409c406db922c77cec63ba5dc9702ae1194d4688c441e5	1	1	1798755194.125107	{"title": "", "tags": [], "indexed": []}	1798755194125107	Demos run on port 9000.
37	s-5a30d8119c2eeea3	92f4e4d299af5fd8016db92df7b092aec7483f6a3a00704159d3aaf880c0fb3d	1	1	1798755194.301237	{"title": "", "tags": [], "indexed": []}	1798755194301237	Invoices are sent as PDF.
38	s-25e638ff80958155	a8cf74f38c7a4e7a396a3b867df70587e9960f96f068236cbc0de4041c968f03	1	21	1798755194.4241261	{"title": "", "tags": [], "indexed": []}	1798755194505193	\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n
39	s-25e638ff80958155	58134cf6c07bc732a722d9be931f225eb2506c6db305797939df960f34c2f734	1	22	1798755194.591716	{"title": "", "tags": [], "indexed": []}	1798755194596464	\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n
40	s-25e638ff80958155	a8cf74f38c7a4e7a396a3b867df70587e9960f96f068236cbc0de4041c968f03	1	21	1798755194.6561224	{"title": "", "tags": [], "indexed": []}	1798755194662543	\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n
41	s-f607b7de4571feff	920ada7f3b4bee09f3432e8615dd747b09302b0a6b6e500713dd49e3edd0d6a1	1	1	1798755195.069498	{"title": "", "tags": [], "indexed": []}	1798755195069498	Prefer short commit subjects.
42	s-127ee5f9f3c94249	7b7e4ea110f6df460d593bbca7f362998a27dd372ad21174dcbfa8ba6ed56ec3	1	1	1798755195.411713	{"title": "", "tags": [], "indexed": []}	1798755195411713	The ledger keeps amounts in cents.
43	s-8626a8147bc6dc43	16034180d5864bbafdc9ec5740cbbce9efda328c825f615ba02a92cc1c61dcbd	1	16	1798755195.471824	{"title": "", "tags": [], "indexed": []}	1798755195482667	---\nname: ledger-keeps-amounts-in-cents-e040835c\ntype: project\nkind: fact\nauthor: "Maintainer"\ncreated: 2026-12-31\nlast-updated: 2026-12-31\nsupersedes: []\nbelief: p-844f863d5c5c7642\nstated: 2026-12-31T22:13:15.411713Z\nconfidence: 1\n---\n\n# Fact\n\n> The ledger keeps amounts in cents.\n
44	s-e2cb907b7e460fa9	216f3669fbe0eaff3b4e6bc862a427209c2990d2dea5cf1705014568c4b09dda	1	1	1798755195.830033	{"title": "", "tags": [], "indexed": []}	1798755195830033	The beta ends soon.
45	s-abd878482a31ec90	50e328c471a921a0e9ee73671a27cf1782ab0d91e7fcaf61b976a37d9efab518	1	1	1798755195.852934	{"title": "", "tags": [], "indexed": []}	1798755195852934	Search runs on one node.
46	s-794185e7d67a3c72	1f6e17caf70cb1fcd8d799f7fc225615b982e0483f9b7e045f800af3f7f389ad	1	3	1798755195.942616	{"title": "create_entities", "tags": [], "indexed": []}	1798755195942616	warehouse (thing)\nwarehouse: Ships on weekdays\ncourier (thing)
47	s-aee8f7f75a90e30f	83e0c424e744bd1d41271e96a425282f8d8060d52ac79d41e5f626ab133cce40	1	1	1798755195.965194	{"title": "create_relations", "tags": [], "indexed": []}	1798755195965194	warehouse hires courier
48	s-25e638ff80958155	22a8f78ec252256017dbfd63367c169b9dbd320b439395c27913c8f0098a40d6	1	27	1798755196.067619	{"title": "", "tags": [], "indexed": []}	1798755196149282	\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n
49	s-3ea9b9c8abfdca5c	f140f2bd669a2aae1d2e6d07b6b7ac3fb8e7a59f8b1bc1a75ba0539c87f2c3ed	1	2	1798755196.2451556	{"title": "", "tags": [], "indexed": []}	1798755196308579	{"key": "read-1", "line": 1, "role": "user", "speaker": "user", "text": "Find out why the export of read orders is so slow.", "date": 1798755196.172217, "session": "read", "branch": "master"}\n{"key": "read-2", "line": 2, "role": "assistant", "speaker": "assistant", "text": "The export was slow because each order was fetched alone.", "date": 1798755196.248797, "session": "read", "branch": "master"}\n{"key": "read-2:1", "line": 2, "role": "other", "speaker": "system", "text": "[stop]", "date": 1798755196.248797, "session": "read", "step": {"kind": "stop"}, "branch": "master"}\n
50	s-96a116db9f95bf4e	df47d2142518562db08d69b6aa60d68c5700be343bd6855f5fce6db55c4ffdd0	1	3	1798755180	{"title": "", "tags": ["rule-file"], "indexed": [], "name": "AGENTS.md", "via": ["AGENTS.md", "CLAUDE.md"]}	1798755196722056	# Rules\n\n- Never edit generated files by hand.\n
51	s-5238b2ad2a84a14e	f33683bf88262ef76f017eccf95d962cea7b00dd4045267b9e108819c8fc1510	1	3	1798755195.1001346	{"title": "", "tags": ["rule-file"], "indexed": [], "name": "CLAUDE.md", "via": ["CLAUDE.md"]}	1798755196740012	@AGENTS.md\n@.claude/memory/project.md\n@.claude/memory/reference.md\n
52	s-e706d04e6ad8860f	a4f663e7fc1c673bba74b608edae2355e25920328bb1be18d2a3e973b13d88fb	1	3	1798755195.4756637	{"title": "", "tags": ["rule-file", "imported-file"], "indexed": [], "name": ".claude/memory/project.md", "via": ["CLAUDE.md"]}	1798755196821976	# Project memory\n\n\n
53	s-f8146946805bb238	c69abaf2ac153d8a6477571d727922a8f84ccf26004dc9fb5987fa00fbe73b3e	1	2	1798755195.0998693	{"title": "", "tags": ["rule-file", "imported-file"], "indexed": [], "name": ".claude/memory/reference.md", "via": ["CLAUDE.md"]}	1798755196833944	# Reference memory\n\n
54	s-ea24eb5e3b9f3c4f	bff46e261a2505afeb746db7cda70947b63a5714bc9b9d422cb5ab334eece803	1	2	1798755197.5851555	{"title": "", "tags": [], "indexed": []}	1798755197635450	{"key": "unread-1", "line": 1, "role": "user", "speaker": "user", "text": "Find out why the export of unread orders is so slow.", "date": 1798755197.511676, "session": "unread", "branch": "master"}\n{"key": "unread-2", "line": 2, "role": "assistant", "speaker": "assistant", "text": "The export was slow because each order was fetched alone.", "date": 1798755197.587627, "session": "unread", "branch": "master"}\n{"key": "unread-2:1", "line": 2, "role": "other", "speaker": "system", "text": "[stop]", "date": 1798755197.587627, "session": "unread", "step": {"kind": "stop"}, "branch": "master"}\n
\.


--
-- Data for Name: source_names; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.source_names (name, relation, snapshot, tx) FROM stdin;
notes	is	1	1798714726076752
claude	is	3	1798755183233894
agents	is	4	1798755183241912
web.mdc	is	5	1798755183249991
memory	is	6	1798755183257886
memory	is	7	1798755183292868
carts	is	10	1798755186034223
prices	is	11	1798755186046173
memory.archive	is	12	1798755186293538
memory	is	13	1798755186304331
prices	is	15	1798755186901455
memory	is	17	1798755187948204
memory	is	20	1798755188884196
floor	is	22	1798755189112024
network	is	23	1798755189251348
dock	is	24	1798755189460590
memory	is	25	1798755190012284
memory	is	28	1798755191664257
claude	is	29	1798755192594712
memory	is	38	1798755194510548
memory	is	39	1798755194598089
memory	is	40	1798755194668018
ledger-keeps-amounts-in-cents-e040835c	is	43	1798755195485592
p-844f863d5c5c7642	is	43	1798755195485592
memory	is	48	1798755196156086
agents	is	50	1798755196868978
claude	is	51	1798755196881753
project	is	52	1798755196888173
reference	is	53	1798755196892071
\.


--
-- Data for Name: sources; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sources (id, uri, type, origin, client, person, tx) FROM stdin;
s-4634cfed53765a09	file:///tmp/particles-x47h262b/notes.md	note	user			1798714726048628
s-511084e4f6559bb5	particles://assertion/9728239d9102013e	assertion	user			1798714729508264
s-d528858dbd6cfa74	file:///tmp/particles-release/home/.claude/CLAUDE.md	rule_file	user			1798755183191006
s-96a116db9f95bf4e	file:///tmp/particles-release/shop/AGENTS.md	rule_file	user			1798755183210228
s-5a64d5b0155f4547	file:///tmp/particles-release/shop/.cursor/rules/web.mdc	rule_file	user			1798755183219020
s-25e638ff80958155	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-shop/memory/MEMORY.md	memory_file	agent			1798755183221320
s-7dbec2473196220e	particles://history/j-d2917958ebab438a	history	inferred			1798755183587282
s-5758432c5372e468	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-shop/first.jsonl	transcript	user	claude-code		1798755185683015
s-be12fc842ef6be95	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-shop/memory/carts.md	memory_file	agent			1798755185998236
s-d982516281c69f71	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-shop/memory/prices.md	memory_file	agent			1798755186000116
s-9d8588f86e2e8c13	file:///tmp/particles-release/home/.particles/claude-code/projects/-tmp-particles-release-shop/MEMORY.archive.md	memory_file	agent			1798755186280716
s-205cc0c044334a5c	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-shop/second.jsonl	transcript	user	claude-code		1798755186697235
s-cf78607fd01da478	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-shop/regretted.jsonl	transcript	user	claude-code		1798755187477998
s-893bb36513800989	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-blog/elsewhere.jsonl	transcript	user	claude-code		1798755188094329
s-44a3913b1f9aad43	file:///tmp/particles-release/claims.jsonl	claims	user			1798755188458962
s-54ce2954cc2b5cdc	file:///tmp/particles-release/talk.jsonl	conversation	user			1798755188897132
s-dec1266515d0ee87	file:///tmp/particles-release/floor.md	note	user			1798755189109337
s-b2dcbca779afdbe4	file:///tmp/particles-release/network.md	note	user			1798755189248491
s-873074ad29cbc5e4	file:///tmp/particles-release/dock.md	note	user			1798755189440743
s-13726264c0cd99fb	particles://assertion/e90d836537d0183f	assertion	user			1798755190973390
s-ce7e0772d53a4bc1	particles://session/spike	transcript	user	claude-code		1798755191203292
s-05b340ca9c1e1fd0	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-shop/unkept-paused.jsonl	transcript	user	claude-code		1798755192279214
s-8e1881c6e7d43cdf	file:///tmp/particles-release/laptop/home/.claude/CLAUDE.md	rule_file	user			1798755192587150
s-5e7e98d5907b803a	particles://assertion/5a5787f3e5a2d3f8	assertion	user			1798755192911688
s-7c113b82e7d30b81	particles://assertion/d23d2e1307cc6a64	assertion	user			1798755193185203
s-2c76a6966aeda8cf	particles://assertion/5e43ae496fe6bde5	assertion	user			1798755193329034
s-6cf1b1413dbba9ab	particles://assertion/097897678ff340bf	assertion	user			1798755193477445
s-7d8f582c9fdd97c3	particles://assertion/e9d4591ea99319fe	assertion	user			1798755193504746
s-3675d35eb86a084b	particles://assertion/edb39a029dc12761	assertion	user			1798755193944400
s-c95d69889be0675c	particles://assertion/66ffbe03ee38d22f	assertion	user			1798755194125107
s-5a30d8119c2eeea3	particles://assertion/92f4e4d299af5fd8	assertion	user			1798755194301237
s-f607b7de4571feff	particles://assertion/920ada7f3b4bee09	assertion	user			1798755195069498
s-127ee5f9f3c94249	particles://assertion/7b7e4ea110f6df46	assertion	user			1798755195411713
s-8626a8147bc6dc43	particles://repository/j-d2917958ebab438a/.claude/memory/project/ledger-keeps-amounts-in-cents-e040835c.md	memory_file	agent			1798755195482667
s-e2cb907b7e460fa9	particles://assertion/216f3669fbe0eaff	assertion	agent	test		1798755195830033
s-abd878482a31ec90	particles://assertion/50e328c471a921a0	assertion	agent	test		1798755195852934
s-794185e7d67a3c72	particles://graph/1f6e17caf70cb1fc	assertion	agent	test		1798755195942616
s-aee8f7f75a90e30f	particles://graph/83e0c424e744bd1d	assertion	agent	test		1798755195965194
s-3ea9b9c8abfdca5c	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-shop/read.jsonl	transcript	user	claude-code		1798755196308579
s-5238b2ad2a84a14e	file:///tmp/particles-release/shop/CLAUDE.md	rule_file	user			1798755196740012
s-e706d04e6ad8860f	file:///tmp/particles-release/shop/.claude/memory/project.md	rule_file	user			1798755196821976
s-f8146946805bb238	file:///tmp/particles-release/shop/.claude/memory/reference.md	rule_file	user			1798755196833944
s-ea24eb5e3b9f3c4f	file:///tmp/particles-release/home/.claude/projects/-tmp-particles-release-shop/unread.jsonl	transcript	user	claude-code		1798755197635450
\.


--
-- Data for Name: status_changes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.status_changes (evidence, tx, status, reason, successor) FROM stdin;
8	1798714736375490	RETRACTED	The user withdrew it.	\N
18	1798755186304331	PROVENANCE_STALE	A new version of its source dropped it.	\N
19	1798755186304331	PROVENANCE_STALE	A new version of its source dropped it.	\N
31	1798755186901455	PROVENANCE_STALE	A new version of its source dropped it.	\N
29	1798755187494759	PROVENANCE_STALE	Its memory file was deleted.	\N
30	1798755187494759	PROVENANCE_STALE	Its memory file was deleted.	\N
57	1798755193357673	SUPERSEDED	The user preferred the other.	p-fe8e19358352b439
59	1798755193504746	SUPERSEDED	It was corrected.	p-2c513ed9733f82eb
61	1798755193976972	RETRACTED	The user withdrew it.	\N
62	1798755194152576	RETRACTED	The user withdrew it.	\N
63	1798755194350660	RETRACTED	The user asked to forget it.	\N
63	1798755194529861	ACTIVE	The user undid that.	\N
38	1798755194612241	RETRACTED	The user asked to forget it.	\N
39	1798755194612241	RETRACTED	The user asked to forget it.	\N
\.


--
-- Data for Name: term_counts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.term_counts (term, holders) FROM stdin;
tabl	2
take	2
return	2
origin	2
match	2
path	2
1	1
header	2
import	2
30	2
timeout	3
first	2
file	6
search	3
router	2
stage	1
check	2
second	3
gateway	3
2	1
handl	2
request	2
delet	2
2026-03-01	2
40	2
test	2
01	2
03	2
2026	3
suit	2
60	1
british	2
answer	2
alway	9
english	2
edit	3
rule	3
hand	2
generat	2
never	7
inlin	2
style	2
use	3
hour	5
queue	3
everi	3
mail	3
drain	3
mdc	1
py	6
web	1
cent	4
md	2
end	3
line	1
src/prices.py	4
total	3
larg	1
order	6
cursor/rules/web.mdc	1
agent	2
agents.md	2
price	4
cursor	1
lost	1
round	1
src	6
add	1
linter	2
commit	4
run	4
now	6
q	4
bash	2
tool	3
pytest	4
fail	2
valueerror	2
valu	2
error	2
temporari	1
releas	3
shop	1
tmp/particles-release/shop/src/calc.py	1
calc	2
particl	1
done	1
chang	1
pass	1
src/calc.py	1
cart	4
day	2
expir	2
load	3
31	1
0	1
2026-12-31	1
top	1
fold	1
top.0	1
12	1
00000000	1
thank	1
人民	2
用	2
币	2
订单	2
民币	2
人	2
民	2
单用	2
订	2
用人	2
结算	2
算	2
结	2
单	2
币结	2
deploy	2
friday	2
titl	2
number	2
spell	2
backup	1
night	1
drive	1
tape	1
written	1
support	1
nine	1
desk	1
open	1
work	2
scanner	6
barcod	6
warehous	9
offlin	2
wifi	2
need	5
cabl	2
lodash	2
project	3
rememb	1
cach	2
thumbnail	2
wherev	1
helper	1
fine	1
pain	1
help	1
leav	2
full	2
fan	2
sign	1
listen	2
port	3
8001	1
servic	2
8002	1
monday	1
cut	2
tag	1
offic	1
code	1
printer	1
demo	1
9000	1
sent	1
invoic	1
pdf	1
short	1
subject	1
prefer	1
amount	1
keep	1
ledger	1
beta	1
soon	1
one	1
node	1
thing	2
weekday	1
ship	1
courier	2
hire	1
slow	5
find	2
read	1
export	5
alon	3
fetch	3
refer	2
claude/memory/project.md	1
memori	3
claude/memory/reference.md	1
claud	1
unread	1
\.


--
-- Data for Name: timeline; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.timeline (number, id, alias, scope, tx, source, snapshot, line, session, agent, date, kind, call, outcome, command, role, files, errors, started, passage, text, is_copy, branch) FROM stdin;
1	94b6b6efdd3175ba6c96e810	9c56de52d7451c6f754f7ac9	j-d2917958ebab438a	1798755185700486	s-5758432c5372e468	9	1	first		1798755185.360835	prompt								t-63ecbda3f8f52445		f	master
2	ad2ffd6a5ec3f69fb8370f4b	21020556170f2808242e559a	j-d2917958ebab438a	1798755185700486	s-5758432c5372e468	9	2	first		1798755185.413772	call	first-2							t-16389743063bbf3e		f	master
3	10f11495bfba0d2272a838e7	d59ff8e24d7f3284bb0bd26d	j-d2917958ebab438a	1798755185700486	s-5758432c5372e468	9	3	first		1798755185.451956	result	first-2	failed	pytest -q	check		ValueError: the total is off by a cent		t-1530304af12c33aa		f	master
4	b5afae3a41cc3dd0d554f22c	4766d9348fa676da76c69fca	j-d2917958ebab438a	1798755185700486	s-5758432c5372e468	9	4	first		1798755185.489209	call	first-5							t-69835e00d908fb61		f	master
5	88382f6df6fa3e9ca499567d	ad41ab67bf864b42e5b99402	j-d2917958ebab438a	1798755185700486	s-5758432c5372e468	9	5	first		1798755185.531575	result	first-5	passed			src/calc.py			\N	[passed: Edit]	f	master
6	3f91060576b6772a5a9ccb6f	c8abc67636a88b450a764bc7	j-d2917958ebab438a	1798755185700486	s-5758432c5372e468	9	6	first		1798755185.571312	call	first-8							t-092f5ec810ff19ac		f	master
7	1e388f47d82a60023d915caa	8ae9d570b36bc87d833301b3	j-d2917958ebab438a	1798755185700486	s-5758432c5372e468	9	7	first		1798755185.602341	result	first-8	passed	pytest -q	check				\N	[passed: pytest -q]\n1 passed in 0.10s	f	master
8	c86c744e439dc988eba046d4	d7ce37f8b31e74cce5199d19	j-d2917958ebab438a	1798755185700486	s-5758432c5372e468	9	8	first		1798755185.63192	reply								t-a695e5428e4dbbed		f	master
9	c6f8484e1429af0c949163cc	70079ad28d675f81c3a6d070	j-d2917958ebab438a	1798755185700486	s-5758432c5372e468	9	8	first		1798755185.63192	stop								\N	[stop]	f	master
10	63d52c8a0e5ec83efc173e80	8f63c4a05ee3653918deca6a	j-d2917958ebab438a	1798755186877397	s-205cc0c044334a5c	14	1	second		1798755186.6291385	prompt								t-47f9c1b3f99a40f5		f	master
11	f47c5247a15d4ea80ed4f085	a935554d335cdf955b406c0f	j-d2917958ebab438a	1798755187507248	s-cf78607fd01da478	16	1	regretted		1798755187.4116158	prompt								t-9e742f9e0940a036		f	master
12	5c25c7c6915c7e5017455e4c	e9b8502a87e2a1bca4ed9b06	j-ec0b68bfa81225e8	1798755188117402	s-893bb36513800989	18	1	elsewhere		1798755188.0475216	prompt								t-d31ab6d9769eb0e7		f	master
13	4263750ae973051a91abbbcc	2636352234a72ba538e7502a	j-d2917958ebab438a	1798755191239022	s-ce7e0772d53a4bc1	27	1	spike		1798755191.0824547	prompt								t-a2daa58eff8cc6f8		f	spike
14	af8556d409ffcacf9f966c41	04eb066dce5c936415da4a78	j-d2917958ebab438a	1798755191239022	s-ce7e0772d53a4bc1	27	2	spike		1798755191.1293993	prompt								t-78d5982487f96196	these helpers are a pain, so lodash is fine wherever it helps	f	spike
15	748127e346f2262ead682e4d	3179e2389789b602501e46fd	j-d2917958ebab438a	1798755196333544	s-3ea9b9c8abfdca5c	49	1	read		1798755196.172217	prompt								t-69a7e2d77996b780	Find out why the export of read orders is so slow	f	master
16	02563f780ed448c380077c31	c99fe50a73e498b96ff1d408	j-d2917958ebab438a	1798755196333544	s-3ea9b9c8abfdca5c	49	2	read		1798755196.248797	reply								t-914151e1d3d906e8		f	master
17	a4bd630159c5ba460160e609	136ff07d57eee863de87d114	j-d2917958ebab438a	1798755196333544	s-3ea9b9c8abfdca5c	49	2	read		1798755196.248797	stop								\N	[stop]	f	master
18	2d13ca8bae33e6715237eea7	18c42393a1d55b66332f846b	j-d2917958ebab438a	1798755197687394	s-ea24eb5e3b9f3c4f	54	1	unread		1798755197.511676	prompt								t-a292a28967be887b	Find out why the export of unread orders is so slow	f	master
19	3283c1c79e6f060dc10449c6	2af2c4cd6fea125ab45239a3	j-d2917958ebab438a	1798755197687394	s-ea24eb5e3b9f3c4f	54	2	unread		1798755197.587627	reply								t-db929bfab3f6a73f		f	master
20	588848d4a4452d86d9d561b9	74a52fd2b03c2752cc6676ea	j-d2917958ebab438a	1798755197687394	s-ea24eb5e3b9f3c4f	54	2	unread		1798755197.587627	stop								\N	[stop]	f	master
\.


--
-- Data for Name: token_use; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.token_use (token, minute, requests) FROM stdin;
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (id, hash, person, may_write, projects, created, revoked) FROM stdin;
k-2dc53a793774	2dc53a793774e7ee02d764f6188456823c53267ea226bc63f9fc266436b91874	reviewer	t	\N	1798755201.736181	\N
\.


--
-- Data for Name: traces; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.traces (scope, type, name, head, place, successor, date) FROM stdin;
\.


--
-- Data for Name: tracking; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tracking (source, tx, mutability, fetch_policy) FROM stdin;
s-d528858dbd6cfa74	1798755183191006	MUTABLE	LAZY
s-96a116db9f95bf4e	1798755183210228	MUTABLE	LAZY
s-5a64d5b0155f4547	1798755183219020	MUTABLE	LAZY
s-8e1881c6e7d43cdf	1798755192587150	MUTABLE	LAZY
s-5238b2ad2a84a14e	1798755196740012	MUTABLE	LAZY
s-e706d04e6ad8860f	1798755196821976	MUTABLE	LAZY
s-f8146946805bb238	1798755196833944	MUTABLE	LAZY
\.


--
-- Data for Name: transactions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.transactions (id, at, actor, action, person) FROM stdin;
1798714726048628	1798714726.048628	user	deposit	
1798714726076752	1798714726.076752	particles	extract	
1798714729508264	1798714729.508264	user	assert	
1798714729537360	1798714729.53736	particles	reconcile	
1798714736375490	1798714736.37549	user	retract	
1798714744908913	1798714744.908913	user	review both_valid	
1798755183191006	1798755183.191006	particles	rules	
1798755183210228	1798755183.210228	particles	rules	
1798755183219020	1798755183.21902	particles	rules	
1798755183221320	1798755183.22132	particles	harvest	
1798755183233894	1798755183.233894	particles	extract	
1798755183241912	1798755183.241912	particles	extract	
1798755183249991	1798755183.249991	particles	extract	
1798755183257886	1798755183.257886	particles	extract	
1798755183291286	1798755183.291286	particles	harvest	
1798755183292868	1798755183.292868	particles	extract	
1798755183587282	1798755183.587282	particles	history	
1798755185093737	1798755185.093737	user	rules	
1798755185117399	1798755185.117399	user	rules	
1798755185123973	1798755185.123973	user	rules	
1798755185683015	1798755185.683015	particles	harvest	
1798755185700486	1798755185.700486	particles	extract	
1798755185710408	1798755185.710408	particles	learn	
1798755185998236	1798755185.998236	particles	harvest	
1798755186000116	1798755186.000116	particles	harvest	
1798755186001776	1798755186.001776	particles	harvest	
1798755186034223	1798755186.034223	particles	extract	
1798755186046173	1798755186.046173	particles	extract	
1798755186085794	1798755186.085794	particles	drift	
1798755186280716	1798755186.280716	particles	harvest	
1798755186293538	1798755186.293538	particles	extract	
1798755186303142	1798755186.303142	particles	harvest	
1798755186304331	1798755186.304331	particles	extract	
1798755186697235	1798755186.697235	particles	harvest	
1798755186714132	1798755186.714132	particles	harvest	
1798755186825531	1798755186.825531	particles	harvest	
1798755186833287	1798755186.833287	particles	harvest	
1798755186877397	1798755186.877397	particles	extract	
1798755186901455	1798755186.901455	particles	extract	
1798755186980390	1798755186.98039	particles	harvest	
1798755187007158	1798755187.007158	particles	drift	
1798755187041882	1798755187.041882	particles	harvest	
1798755187477998	1798755187.477998	particles	harvest	
1798755187494759	1798755187.494759	particles	harvest	
1798755187507248	1798755187.507248	particles	extract	
1798755187941082	1798755187.941082	particles	harvest	
1798755187948204	1798755187.948204	particles	extract	
1798755188094329	1798755188.094329	particles	harvest	
1798755188117402	1798755188.117402	particles	extract	
1798755188332924	1798755188.332924	particles	remark	
1798755188458962	1798755188.458962	user	deposit	
1798755188462605	1798755188.462605	particles	extract	
1798755188869031	1798755188.869031	particles	harvest	
1798755188884196	1798755188.884196	particles	extract	
1798755188897132	1798755188.897132	user	deposit	
1798755188959312	1798755188.959312	particles	extract	
1798755189109337	1798755189.109337	user	deposit	
1798755189112024	1798755189.112024	particles	extract	
1798755189248491	1798755189.248491	user	deposit	
1798755189251348	1798755189.251348	particles	extract	
1798755189440743	1798755189.440743	user	deposit	
1798755189460590	1798755189.46059	particles	extract	
1798755189998477	1798755189.998477	particles	harvest	
1798755190012284	1798755190.012284	particles	extract	
1798755190528079	1798755190.528079	model	learn	
1798755190624465	1798755190.624465	particles	contradiction check	
1798755190680043	1798755190.680043	particles	contradiction check	
1798755190730518	1798755190.730518	particles	harvest	
1798755190780614	1798755190.780614	particles	consolidate	
1798755190973390	1798755190.97339	user	assert	
1798755191203292	1798755191.203292	particles	harvest	
1798755191239022	1798755191.239022	particles	extract	
1798755191501438	1798755191.501438	particles	remark	
1798755191654817	1798755191.654817	particles	harvest	
1798755191664257	1798755191.664257	particles	extract	
1798755192279214	1798755192.279214	particles	harvest	
1798755192587150	1798755192.58715	user	rules	
1798755192594712	1798755192.594712	particles	extract	
1798755192911688	1798755192.911688	user	assert	
1798755193185203	1798755193.185203	user	assert	
1798755193329034	1798755193.329034	user	assert	
1798755193339320	1798755193.33932	particles	reconcile	
1798755193357673	1798755193.357673	user	review prefer	
1798755193477445	1798755193.477445	user	assert	
1798755193504746	1798755193.504746	user	supersede	
1798755193944400	1798755193.9444	user	assert	
1798755193976972	1798755193.976972	user	retract	
1798755194125107	1798755194.125107	user	assert	
1798755194152576	1798755194.152576	user	retract	
1798755194301237	1798755194.301237	user	assert	
1798755194337006	1798755194.337006	particles	refresh	
1798755194350660	1798755194.35066	user	forget	
1798755194505193	1798755194.505193	particles	harvest	
1798755194510548	1798755194.510548	particles	extract	
1798755194529861	1798755194.529861	user	restore	
1798755194596464	1798755194.596464	particles	harvest	
1798755194598089	1798755194.598089	particles	extract	
1798755194612241	1798755194.612241	user	forget sources	
1798755194662543	1798755194.662543	particles	harvest	
1798755194668018	1798755194.668018	particles	extract	
1798755194806039	1798755194.806039	user	assert	
1798755194831637	1798755194.831637	user	purge	
1798755195069498	1798755195.069498	user	assert	
1798755195088799	1798755195.088799	user	widen	
1798755195411713	1798755195.411713	user	assert	
1798755195460469	1798755195.460469	user	share	
1798755195482667	1798755195.482667	particles	harvest	
1798755195485592	1798755195.485592	particles	extract	
1798755195552935	1798755195.552935	agent	feedback	
1798755195570840	1798755195.57084	agent	retract	
1798755195830033	1798755195.830033	agent	assert	
1798755195852934	1798755195.852934	agent	assert	
1798755195942616	1798755195.942616	agent	create_entities	
1798755195965194	1798755195.965194	agent	create_relations	
1798755196149282	1798755196.149282	particles	harvest	
1798755196156086	1798755196.156086	particles	extract	
1798755196308579	1798755196.308579	particles	harvest	
1798755196333544	1798755196.333544	particles	extract	
1798755196573477	1798755196.573477	particles	remark	
1798755196722056	1798755196.722056	particles	rules	
1798755196740012	1798755196.740012	particles	rules	
1798755196821976	1798755196.821976	particles	rules	
1798755196833944	1798755196.833944	particles	rules	
1798755196868978	1798755196.868978	particles	extract	
1798755196881753	1798755196.881753	particles	extract	
1798755196888173	1798755196.888173	particles	extract	
1798755196892071	1798755196.892071	particles	extract	
1798755196978356	1798755196.978356	particles	harvest	
1798755197396307	1798755197.396307	model	learn	
1798755197411579	1798755197.411579	particles	model extraction	
1798755197454340	1798755197.45434	particles	harvest	
1798755197635450	1798755197.63545	particles	harvest	
1798755197687394	1798755197.687394	particles	extract	
1798755198829500	1798755198.8295	particles	reconcile	
1798755201149382	1798755201.149382	user	merge in	
\.


--
-- Data for Name: undoings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.undoings (undone, tx) FROM stdin;
1798755194350660	1798755194529861
\.


--
-- Data for Name: unheard; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.unheard (passage) FROM stdin;
\.


--
-- Data for Name: unlearnt; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.unlearnt (scope, session, since) FROM stdin;
\.


--
-- Data for Name: unread_sessions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.unread_sessions (session, due, attempts) FROM stdin;
\.


--
-- Data for Name: unreconciled; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.unreconciled (item, tx, is_new) FROM stdin;
\.


--
-- Data for Name: validations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.validations (file, entry, tx) FROM stdin;
src/calc.py	1e388f47d82a60023d915caa	1798755185710408
\.


--
-- Data for Name: vector_models; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.vector_models (id, name) FROM stdin;
1	Xenova/all-MiniLM-L6-v2:onnx/model_quantized.onnx
\.


--
-- Data for Name: vector_signs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.vector_signs (model, item, signs) FROM stdin;
1	1	010110001111100000100001010000110111001010001000100001111101001001011001011011001010001010001101111010110111110010011101001001110000101100000000111010011001101101101101000100000111101100111001111110001010011000010000110101101110101111111000110100000111011100110111110111110100001110101101101011011110010111001101110010000011110110110100100000101110000001011100011010011010010010011110
1	2	001001010011000000100001000011111110010110111000110001001001100110101001111100100001011101100101011101110010101010000111111001001011101101001000110110001111110101110011010010101101001010111100000011100010110110011110001011000101101101111001000001010110101101101101100111111101000001010111001101100000000000010111101100101100110100110011010000100111001100110111000100000000000110011010
1	3	000000001001001100001100001110100100011110010101101001100101001100111001011000011111100011000101100110011011110011000110001010101100111110011110111110111001001101111100000100010100111100111001111111011001010001010110110101010001001011101010100101000110001010110111101100000011111110111001101011001110000100000001101101000111111000110011100000101111010111010011001110011000111110111100
1	4	100111010010100101101110001000000110011100100000100000111111101000001010000111000011111010100001101100010111100010100011000100000010101111000001100000111011110100110101101101000001011001111011000011001010000000011000000101111110001011011011010101000010010001010110111101111010001101000101100101010011010011000001111000000010101111111100100100011000011101111101111110110000000110010111
1	5	011111101100010001001000000100101100000100101101101101111000100010101100110100110001100110011101111101011101000011011101110000101000000100001001110001001000100000111100010000011111010111011001001000101010110001010110100011111110111101111010100110000110001011110011110110111011000001011101110110010011011101101110110110000011011000111010000001100111111110000111100100100010000101011111
1	6	000010010111100000011010010000011111100111000000100001011001010110010001011001000010111111001101111000110010000010110101001001100001001100010101011011010110101001111101001100010110111110111101111011001011010000000110101000011111111111011011100000111111111100011111010100010111101111001000011000101011111000101110100111000001110111100001110011111111000101011100000000000110111110100110
1	7	110010110110100001100100111100010111101001001101001000110001000011010000010001000011111101010001011100011111101000101100100000100011001101101100000000010100101000100100101101001011111101101001111110101011011011100000110000011110011001110111000100111110001100101111111111111110101111001000000011100001100110001100000110000010011010100000110001110110001110111100110010110001010011011111
1	8	010010101111000001010101111100111011001101001100100100111101010110001000011101011010111010011101111110011001100000100101100100100001111101101100000011010110001001011001110111010011100010001101101010001000110000000000110100011100011101001011110000111011001100101111010011111010101111001100100000010110110010100100010010000001110110100000101111001111000110011100010000100111010011011110
1	9	110100001111010110001001101101000000011010001110111100111111100100101101011110101101101110001100100001011011110011010010010000100000101100001000111010101101110100101011000100111101010101011100110101001100000010101010010111010001101101111010111110000101001101110001110111100100111010101011111111010000010011001001110001000000111000100110000000000111000101010100100011010101001000000110
1	10	001001010101000000100011100011110110111110111000110011001011100111101000111100101001011101100101001101110010100010000111111001001011101101000010110110001111110101110011010010101101001010111100000011000010110110111110001011010101101101111001000011010110101101101101100111101101000001011111001101000000000000010110110100001100100101110111010001100111001000110111000100000001001110011010
1	11	110101001011000100001001101111000000011010111110101101111111000100101101011110101101101100011101100000011011110011010110011010100000101000000000111010101101111100101011010100111101010101011001110101001100010000001110010111010001101101111010101110000101001101110011110111100100111010101001111111110001010001001001111101000110111000100110000000000111000101011000000011010111001010000110
1	12	111101101110100010000011011111111101000000101111100001100110010110010100110010010100100100001100010101110001100111010000010001100011000111100011010001101010111100000001001111000100001111111110001110011101011101111110110000011001110111001110001100010111000101011001001100010011001100001000010110101101000100010011100010100111101100010011110111110111101001011110111111010000111100111110
1	13	110100111110100110000111011111111101100000101110100001100110010110110100110010010111100100001100110100010001100110010000010001100011000111100011010001101010111100000001001111000110001110111110011110011101011101111110110000011001110111001010001100000111001100011001000100010011001100001000010110101001000000010011100010100111101101010011100111110110101101011111100111010000111100111110
1	14	010110001111100000011110100110011001110000010100010001101110010001011001011101100010011111001001110110011011100100011111111100001001100001100011000010000110110010010000100001010011110100111111001110000100010001001001001010001001010110010010000000110001000100100111110101100100001111101000010110110110101001010111010111000111111110100001110001111111011101011100011000100011111111101110
1	15	010110001111100000011110100110011001110000011110010001101110010101011001011101100010011111001001110110111011000100010101111100101011100001101111011010000110100010010000100001010011110110011101001010000000111001101001011010011001010110010010000000111001000100100111110101001100101111101000010110110010101001111110110111000111111110100001110001011010011101011001011000100011111111111110
1	16	011110001101100111110011110110010101110100000000110000110111010111010100010110000011110000101100000110111011001100000111110000101001110001100111110000000110010010010001011011100011110011100000010110111100001001011010111110011101011110110011000000010001011100000111101100001100000001011000111110110100111101000101000111000011011000110001010001011101110100001111001101100111011011111010
1	17	011110001101100111010011100110010100110100101000110001110111011111010100010110000011111000101110000110111011001100000011110000101001110001100111110000000110010010110001011011100011111011100000010110111100001001010001111110011111010110110011010000010001011100000110010100001101000001011000101010110100111001010101000111000011010000111000010001010101110100011011001100100110011011110011
1	18	111100101101010110110011110000011011111010011001011001101010010100010100010100110001101011010101010111110001001110110111010011100110100110001100111010011010111111011110010101100110010011111100100001101100110100101011010011110001010101010110100101010111010001000111110001000100110100110010101110110001010000000010111001001011101110100111100111000110100000001001100011011010111010111000
1	19	111100101101010100010011100000111011111010011100111011101010010110011000011110110011101011010101010111110001001110110111010011100110100110001100111010011011110111011110010101100010010011011100100101101100110100101011010011110001000111010110100101010111010001000111010001000100110100110010111010110001010000000010111001000011101111101010100011000110100000001001100011011110111010111000
1	20	000000011101100000010111101110011110110111010001111101011000000010010010110010100000101110110001100110001011001100011010110001100010110111010000110100110101111010011011001001001100010010001111011111011110101111101001000001000101010010010010011010010001001000001111101110111011110101100100110011111001001111100011010111000111111101110001010001100101011111111111000010011010000001010001
1	21	100011001110001001011010101000110111010110000100111000110011110111111111000000100001111110101101100110001010001011010101110100101001011101100000100110011000111001010100010110101111010110001000010000010100011011011111011110111011110001011010110010101001001100101101100100101100101110001100100111010010001001100110100011000101100010111110100101010111110111011111101100101000111101110001
1	22	100011001110001001011010101000110111010110000100111000110011110111111111000000100001111110101101100110001010001011010101110100101001011101100000100110011000111001010100010110101111010110001000010000010100011011011111011110111011110001011010110010101001001100101101100100101100101110001100100111010010001001100110100011000101100010111110100101010111110111011111101100101000111101110001
1	23	110000111101111001100110000100111111110010000101010011011110010100111100011110010001110100001011110100111110100000111111100000001110111001001100010000011010110000000010001010011110100001111110100101010011001100011010001001011101001010010011101100110011000101111110110111111011011001000000000000110101001101001101111111101001110010100111110001010100001100111011000100010011000110100111
1	24	110000110100110101100111100110111011000010010101110100001010000010010110011110010000100100110111000110111110100011111110100000100010111000001000101010010100100110011100001000011100000011001110111101011110100001001011011001000101101111000011011101110110100001111010110010101011111111000000000110011001011101101011001011101001110001000001011010000110101000011111000100010010001000000100
1	25	000110010111011101101111000100111011000010000010111001111010110111011011011001100011111110001100110110111111111000110100110000001011111000000000011110000111111111000000111000011101110011101110100101010010110000001001000001011001011011010011000001100010100001101110110111111100000110000000010100111000101011100101100111001111010101110101010011110100001000100111000101000111000100001110
1	26	110000111101111001100110000100111111110010000101010011011110010100111100011110010001110100001011110100111110100000111111100000001110111001001100010000011010110000000010001010011110100001111110100101010011001100011010001001011101001010010011101100110011000101111110110111111011011001000000000000110101001101001101111111101001110010100111110001010100001100111011000100010011000110100111
1	27	000011100100010100011101000101011011101110010100011101100111011100101111001110110100111100111100000110010111100101010110110000111110111001100000110111010110011101011000010011101101000001010010000000011100011100011010010101000001101110000011110111110111111001111001110110101101000010100001100000100010100100001011011010001011110110110100010011101100001000100101011010101100100100111011
1	28	110010111100111001100111100110011011000011010111111100001110010010110111111010010000101100110111000010111110100011111100110000000010111000001000001110010111100010011100011000011110000011001110110101011110100011101011011001000111101011000011011001110110100001001011110011111011110111000000000110111001011101101001101011101101110001000101011010000100001000111011000100010010001100000110
1	29	011100010011010010000001010010011010111010010001111010001111100101101100011110010010000100011000011111001001010010010100111000100011110101110011101010101111111111110110011000101101010011001110010101110000111010011000110001111101100100011111100001011100010001000111101001001101001111001000001110110100111000111000111101001011101101110000100100100011111110100101010000010101111010111010
1	30	011110010011011110001001010001011010111000010001111011001111100101101101011110010011100100010000011111001001010010010100111000100011110101100001111000111111011111111100111000100101010010001110010101110000110010010000110001111101100100011111100001011100010011000111111101101101000111001101001110110101101000111000111101001011101111110000101100100011011110100101010000010100111011111000
1	31	010110111011011000101111101111000011000110000011100100001010010110111000100010000001101110100101110010111101000000010000111100000010010101010110111101110111111011000000010001011101000000101110110111011111111111100000111001001101001011000011011001110011010100011111110110111011100101000000010010101001011111100001100111100111011111000101011001110111001000110101001011010111001010001010
1	32	010110011011011000101111101111000011000110000011100100001010010110111010100010100011101110100111110010111101000000010000111100100010010101010100111101110101111011000000010001111101010000101110111111011111111111100000110001011101000111000011011001110011010100011111110110111011100101000000010010101001011111100001100111100111011111000101011001110111001000110101000011011011001010001010
1	33	011100110101000100011001110100111011101010111101111101010011110110000100001100110001001111010101010111100011001010110111110001100111100101001000110010011000111101010101011100111111010010111100100001111100111110101011000010010000001101011110100101010111110001000010110100010000111101100111101000110001110000000010110001000011111100100110010000000001100100010001100110001000110110011000
1	34	010100110011010110100110001111011010000111010110110100110010110001101001001110100100000110011100100110110001001111010110110000101101100101010110110101111010010100101101000011111100110011011100010011011100001101000010000011011111111111110111100000000111111000011011101100101111000011110101100001100110010000011011100110001111111001101100010001100111010110110010001000101000111110111101
1	35	010110111110101001111011101111010011101110000111000100001010010110110110110010000010101110100101110110110001000000001000000100100010010101010100001101110011111101001100010001111001011001001011110111011101011100100100110001000101001011000111010101010010110101011111110110000011100101001101011010101001011110000001100111100011101111000101011011110101001000111101001110011011000001001000
1	36	110001100110100011010111011011010011101000000110100001110100001010100100100011000011010111111000000111010000110000111001000010100100010100000101001100011011011100101111100011000111011001001011001000001101010100001100110011000101111101000101111100010110101001101001011101000110101110111101111111100101111000000011111000100001101111110111011010101101010000011110111110110001100111100100
1	37	001010000111011110110000110000010111111100010011110011110010110101101001000110100111101110111100000110000101000100010101111001000001100000100000111000001111110001110000100011101011110110001000011111111000111111001110010100010001000101010001101100111101000000110111100101100000101100011001000101000000110101010011110101001111111010101111001000110101010100000011111101010010011110110101
1	38	001010000111011110110000110000010111111100010011110011110010110101101001000110100111101110111100000110000101000100010101111001000001100000100000111000001111110001110000100011101011110110001000011111111000111111001110010100010001000101010001101100111101000000110111100101100000101100011001000101000000110101010011110101001111111010101111001000110101010100000011111101010010011110110101
1	39	110001011001100010101101100100011000010110111100110101100001011000110111110100111001011000001101010100011111001100001110111101100011000101101011110011001100111000110010000001011101110011000110011100000110100111101010101101010000001110110010000101011110000001001001001000111101011100011101000000000100110000111110110011001111110011100010100101101101111100111110000111000010101110011011
1	40	110001011001100010101101100100011000010110111100110101100001011000110111110100111001011000001101010100011111001100001110111101100011000101101011110011001100111000110010000001011101110011000110011100000110100111101010101101010000001110110010000101011110000001001001001000111101011100011101000000000100110000111110110011001111110011100010100101101101111100111110000111000010101110011011
1	41	011011010001100001110111111000010011111010100010110001111101010111010001001111010011010111101001011010100010001111100101111011101110111100010101010011101011100010110001100000101100000110111111001010101001011100001100000000110010000101000100100001111101111000111000100001001110111111111010011001111111000000011010110001100111001010101100100010111111101011011111011000000010111001011111
1	42	000011011011000000011010100000001101110110111110110011111000110101000010110000101111000100110100000111110101001000010101111001000001100101001000110110101101100100100010011111101001110011111000000011001101011010111100010011011000100001101011110110011010110001100111110110010000101110001101010100000001100100101111111110000010001001111111010100100101011000111110000101010010000010011111
1	43	000001000011100110100100010000001110110001010000000011001111111011111001111010100011010110100000111111100011101000011110000000100001100101011111111100111111111001010100100010001101000111100110100001011011010010111010010100110000001101000010010111010101111001011100110000010111000101010010001101101101110010111101001100000100001101100110100100111011101110101001100010001110101010111000
1	44	000001000011100110100100010000001110111001010000100011001111111011011001111010100011010110100000111111100011101001011110001000100001100111011111111100111111111010010100101010011101000011100111101000011001011010111110010100110000001101000010010111010101011001011100110000110111000101010010001101101101110010111101001100100100001100100110100100110011101110101001100010000110101010111001
1	45	110001000011100010100010011001101110111000010000101011000111111011111001111001100001110100000000100111100011101000011111000000101101100111000111111100111110110000010100100010010101000011100111101101001001010010111010010101110000001001100011110111010101010011011100110100100011000111010011001101101111110000011010000100000100001100100111000100110101100100001001000000111110101010111110
1	46	110001000011100110100000011001101110111000010000101011000111111011111001111011110101110100000000100111100011101010011110000000100101100111000111011100111110110010010100100010010101000011100111101101001001010010111110010101110000001001100111110111010101010011001100110100100011000111010011001101101111110000011110000100000100001100100111000100110101100100001001000000111110101010111010
1	47	010001000011100100110000010000101110110000010000100001001111111111111000111001100101010100100100000111100011101100011111001100100101000111010111100000111110110111010100100010100101000011100111101101001001011000111110010100111000001001100111011111010101110011011100110100000101000101010000001101111101010000111110001100000000110100100111000101110011101101001100100010111110101010111110
1	48	010001000011100100110000010000101110110100010000100101001111110111111000111001100101010100100100100111000011101100010111001100100101000111010111000000111110110111010100101010100101100010100111101101011001011000111110010100111000000001100111011101010101010001011100010100000101000101010000001101111101010010111110001100000100110100100110000101110011101101001100100010111110101010111110
1	49	111010000000100100101011001110010000110101000000111000100111010111100100110010110111010110101111000100100100011111000001101100001010001101110011101001011111110001010100010011110101010000101011000010001100111110101011010010010001111110110011100001000000010100001100110101001000101011010001110110110000001110011011110111100011011101110110110111000101110101010101110110101001011010101111
1	50	001110001011010000000010110010111011000100111010110000111101100110101001010110100010111000001100100110011111011101000111110010100000101100100101011000000111111110011010110001101110000110111010011101001000000110000010010111011001000100100010100101110110001000100001110100111110101101101000110001111000111001010101100111101111000110100110100001100111111100100000001100110100011011111101
1	51	001010001011010000000010110010011011010100011010000000111101100111101011011110100010101100011100110110111111011101000111110010100000101100100101111011000110011110011110111001110110010110111110011111001000010110000010011111011001010100000011100101110110001000100001011110001110100101101000110101111001111001000101011101001111100110110110100001100111110100100000001000110000011010111001
1	52	001011000011011110001111001110010011110100100010111001110011110010110000110010110111010110101111100100100101111111001010001101001010001101100000100000011111110010010000010111101000010001101010100000001110011010011010010010011011101111010011000001100111010001001100000101001110100010000101110110111010101010011011110111101001011101111110110011111101101011110000101110111000000000101101
1	53	111110101111000110000001011111011010000111110110111010111001110110010101111000010010011000011101000100111001000111111101110100000111111001110010111010010000010101000100010101000110100010100100011100000000000001101000011110011011010101110010100110110011011000010111101100101100111111001001011111010101000100011001011010000011101011111111110101001101111000111100011110110111110101001101
1	54	111110001111001100000001001111111110001110110110111011111001110010010101111000010010001100011101000100110101000111101101110100000111111000110010111010010000010001000100010101000110100010100101011100010000010001101000010010011011010101100010110100010001011000000111001100101100111111001001111110010101100100011001011010000010111011111111100101001101111000111001010110110011110101001101
1	55	010010001111111001110011101100010101010010110110001001011011110011111100001101100000111111001011000111001110100111110100110100101100111001111101010111001001001011100010110011101111010010000110010110000000111100011110011111110001000011110010110111111011001100100101101101110100100101100110001101100100000001011000110110000110110011110010000001010111011000011011001101001000111111101000
1	56	000000000011000010101100001100011110111010011001110011001111101101000001101110110001010010000101000111000001100011010111110001100110111011111001010000001111111111101100000100001101011011001110100011111101111101011001110111010110001111011111111001110011001001011110100000100011110110001000111011111101000010011110100100001010011101110010101100100011101100000101010011111100101110110100
1	57	000000000011001010101100001100011100111010011001110011011111101101000001101110110001000010000101000111000001100010010111110000100110111011111000010000101111111101100100000100001101011011001110100001111101111101011000110110010110001111011111011001110011001101011110100000100011110110001000111011010101000000011110100100001010011101110010101100100011101100000001110111111000101100010100
1	58	101011000111011000011101110010011010111110110001010001110111000111010001100111111000001100011100010111000001000100110110111001100000100000000010110110111000110110110100100011101011100010100110010001010010011111101111110011110001100111010010101100011111100000010101000101110001011000010000100101000001010100011010111001001001110011100110010000101011110100101111101101011010011110100011
1	59	111010101111001100011101100111110010111111110000010001110001100111010011100011101000001001001100100110000001110100010110011000001000100000100010111100011100110110110010010011001110100010110110111100000110011100010111111100110000100101010110101110011011100000110111010100111110000001010110110101110011010001011010101001001101111011110100010001101010111101111111011101001010011110101011
1	60	010001000011100000111001110111111110101000010000000000101100010111010001111001110011111110000101000100100010100000110010000000100101110000010101110110110110111110010011001010111111010010101111101011001001100000001010010001111000001111100111011101011101110001101101110110100110000101010010001001111011010011010010001111000110101000100111100100110011101101001000110010100101110000110110
1	61	000010010011001010111010001110010111100010110010100010101111110111111001000100000000010100010100100100010011100001100111000011101010100101100100000000101101110000110011000010001000010011010101011011001101010101011011100110010101001100011100011011100011001101111110100101000111101111111100110101111101011110101111100101001110001010100111010101101010000100010110000000001110001001011111
1	62	010000011111010010111100100000111011101010000001110101101000010101110001111010001110111111011001101110100010110010010010010000100000111110011101010100111111011111010010010101101101001010001110000110011011001100111100110001110101011111000010111001111110010101001111111110001101010110100010101011101011100010110010001110001111101100101010100001010001100111001001100011000010110010111011
1	63	111111001110011011110010101010011101011001110000000101010111010010110101011001100001000100101001010111010100000110111111100100001001110011110100010101111011000101111010011011101111101111010100110110010101010000001110100011110001110010000110000111001000010000000101101101011101001000100111010101100010001010010100100010000011110101110110100111010111011100111111001111001000111111001100
1	64	010000101110010001111001010010010000111000101001111101011001010010110111101010100010101010111001011111101001111111010001110101100010010101110100011000101101111110111110011101111100010010001111011101001100101000111010101011010101001110010110010000110100101000001001000100111000010101100011111101111001101000100010010110001011111101110000100111100111001001111110000110011010001001011010
1	65	001010000101011100010101110011110100000000011000110011100011010111101001011111101010111100011100000101001011000010110111110101000011010100000110111010001111010001000000010110101000110100001110011111111000101111001110000011010000000101111110100100000111101000110011100111110010100001001111101101010001001001011011010111101110111111011111001011100001001100110111001110111010001001001000
1	66	100110001011100001101110000010111101000011100100100001111010101111101010011110010001010010100000111110110101100011001001010000001011011100010010100010001000110101010100011000011111011111011000110011111110000000111000001100010011100001111101111101010011011101010011110110010101101001001001001100011001000101010101011000000111111101010110100101110001011100101101111101101010001010101000
1	67	010100100010110110000101010110010111101010000100110001110100101110010011011010110100010100100000011111100001100100010000110100100010100111010010001001011110111101000000010101101000100010110101001111111001110000110010010101011001101001001111101100000100011011001110110100001001000110110111011001110110101110111011000101000010101101100110010001100101101101101100000111001100111010011011
1	68	111101000010011110000101011000010111101010010001110011110010111000010101111110110000000100100000011111100000001110010000101101100001100010010000111000001110111111110100000111101001001010111110110001111011111011111001000101111000011101010110101100011111010011011111000100111001000100010011001001100100110100010011111000000010101111100101001010111101110100101101000011001100111110101101
1	69	010000100110011011000101010010111101111010010011010001001100110100000010011010110101110100001100110101000000110100000101100000100111100101010111101000001110111101010001000100111110110010001111100001110111110001001110010001010101001101001011111100000010011001010111011100011111010100101111010000100010111110010011101100000011111101100110100011100100100100011111110111000000011010110111
1	70	000101000010010111000100011000011111111010010011110001000110100100000001011110110101000111100100011111000000010100010101100101100111101101010000110000011110111111010000010100001110111010111101101001111101111001101001110001010101011111011110101110010101010111010111000100101001010100100110001000100000010100111111101100000001001101100111110001110100110100001001010111001110111000110010
1	71	100110001111000010000101100000011111101011111101110100111001000101110001010000000001111001101101110111100011010100010001110001100010001000010100111110011101111000001010010001011100111010111111110010001010011001110101110110010011010111000011101011010101001101010101110000001111101100101110111111101111000111110100110001001011100111100010100011101111100100010111010100001000110111111001
1	72	110110001111000000000110100010010111101011100010100100110011001010010001000010000100101001101101110111100011010100010001111101100000010011010110111110001111010110101000010001011101101010010101110100111010011001001111110110010000110101001011111011110101001000010111000000001111001000001010111011001101011101100010111011000011000111010110100001100010100001000010011100001010011000100001
1	73	010011111011110101111111000000110011010001110110000001010100010001010000001111100000111110101001100100110111001101100110010000001111101101001100010001011110111100110010111000111000010001111101100110001000000001010000010001011000100000000001100101110111110001011000110110011100100110100100010100110010010000011100101010000110000111100110010001101111111100111000001110101001010010101100
1	74	110111111101110100101011111010011011000001110100000000011001000010110111101100101001111110001110100101100011111000100010000100001001101100100110010001001110010100011000010000110011011011111101111111001101010100100010011001000100100001000010100101100100101000011001100101111011001011101000010101110100011001101111000011000111100111100110010000011011111100101110000111000001011110011100
1	75	110101111011100101101101010110110011001011110101000101111001000000110101111100100010111011001111100111110011101101101010010100001001000100000110010001001100110100101000111000110011011001111101111111001100000101100010000000001111001000001110000110110111101010101010111110111000000011101000100001110001001001110011000011000111100111100111001000111011111100001110000110000001111010011100
1	76	110110001111000000000110100010010111101011100010100100110011001010010001000010000100101001101101110111100011010100010001111101100000010011010110111110001111010110101000010001011101101010010101110100111010011001001111110110010000110101001011111011110101001000010111000000001111001000001010111011001101011101100010111011000011000111010110100001100010100001000010011100001010011000100001
1	77	101110001111000010000101100000010111101011110001110100111000000001110101010000000001111001101101110111100011010100011001110101110000010011010100111110001101111000101010010001001101101010110111110000011010011001100101110100100001110111000011111011110111001101010101110000001111101100101100111011100001010111110100111001100011100111100010100011100111100100011011010110001000110011011001
1	78	110110001111000000000110100010010111101011100010100100110011001010010001000010000100101001101101110111100011010100010001111101100000010011010110111110001111010110101000010001011101101010010101110100111010011001001111110110010000110101001011111011110101001000010111000000001111001000001010111011001101011101100010111011000011000111010110100001100010100001000010011100001010011000100001
\.


--
-- Data for Name: vectors; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.vectors (model, item, vector) FROM stdin;
1	1	\\xf907c90126c4d4cd1323043009d4daf6a5da08e8ffeef80ceb02f7dccfdb170e92195615e7fa1eee6ff2fede1afad6fe23f5d4edbe161b32270be503e8d313ebdf0df10538f0d134b10b19ff0706f5be2edd08f9d4e81af826ecede6161ae12a0b1c3cf902db0f1ce4113817060ce9e41efefa340b3bc22ae4eb38daf3044c00c1d8e3ed51e4301fe600d4d0ddf2f4fd203d0ff022a5f41617f9fa0c1add3802e1120ffd1a02d60de3f0d83cdaf4d7ffff12031c12f81709f3e519164aeece1c3415080c09f2e3f633e520cdf1340fe3f6efdc0fd1e4f1ba2218f735d4071f00300330ff16f63419352b1014358beee64304d51dfef6e2e1e8330d21d2300813fdb50830ff7f121d1c28c90a0903021af517eff2f8f1472805e403dc3908d55317f711f5201ff132092936e1e506ec1f0b14e8c10b0ce42a2523f7db17e2d400e9f402061b0af7431bf71b28ef10dfcf16eedadce6f21cf325102cfcd1f2cffcf70cfe310148d3fef11f0aec22dbbc140aee08e2d833ecef12e7ee05180d0ddd
1	2	\\xe0f313fdf02fb106d4fe0019fdf8f0f1bfc743d7fffbfa05fcfdeae30005073e0a271cfcf410fe120e972f2910f4ebf90f26e6f1f61ef9fd0cf6fa280ed2bc160df719f731f4f10619062f6ffedf30a7f1bff912ec151833ea0707f8f125b52df4001c2cf3081421e9e307e612c402ee2ae0f1ece1444e13242f0ddfe73200001be2033408ed1d3af51beff001e3fff5090bed1f1bc0e2d81c2327111d27f53dc11e1d40fbf60800f900f5f138cf22ee7419d11ac0f00bd90add152c1c28f0e2fee0f4c9012a02f2fba817ed3f1ef31110e9f421261e0ff1e7b022d61535f300f927d31d35cf247feb1c54171cf1c90af8b9ccf5fe43d911f50949d919f80b21c34808d83713fa341bf8eb17042720060010f008e4effdf2e022e011fc370503e3f2120de5100cf3afcdf4d100fef8f1ecfbd14dee291e050b000104d8e906002706e6e51c03bb21efee3b17efe3090ac30edecbddfa52eccf10223df9fa1101cebe1114dd040720f8bff235dcaeb0d9efaed7fddbfcfc2605c1c30945f103ef
1	3	\\xf4f7cdf4f8d6e0d71ffce163d8e90f18d3bbf9d6381ef8e8dde016011cfd2ddcb32db2bcd5130e1231ede517db0dc53e15e71be9df370500e619fc1dc7d21330efd725091ba1f30ccb1619dcede3e60a1a2d131043d1ebf82713c4e3ec3f892c06e9f61604d6fd0411cf0d283542c3f30223d9f1f84d23e0eefe57c20ad54a00270dcee81217193006e2db221b2422cf0f491e2310e10d1342f1fd16aee1550fd730392e0901e6dadee7a50294cda604e644f2f50f2c4800d5cf190d1fc0f107142c4b073514e11b5dfcc12a8d39eff7f013ff6afb250db8161dcd25f114f700dcfce017deca28ff194722f411eb0ad225f5f602c304da92f71d18eeeefb23c61fdc2937ea7f1b2d5ffd0854f9cee8ed99e520080f27122a0cf7180732d6e27313f92f8b301cf5ef36206aa5e7d0aa0bc3e5ceb0f1dff2131af43111e508d400e335260f1a402fefebf74017dcec3e0315e1d6f0c2ef04ee12262b40ca18e12f2516f96791f90515ddd817353bfdc70436cdd8ea1617040808a21b160510f5fe
1	4	\\x58ecbc210315ed1100f123e81fedb12bd0362bdd213418dafeea11f9e3e3e4fdf12649f3f2075404f8ee32eafaead0e625fbd0ffe6001c4a00180c231ae608f2e5d8d3fb22dd1bf5caf4fa0e1913f8bae0f801513c2622f239ef1dd9e3debf3c12f93e38e3f4eb23cf4e0a0d0fe1cad615d80ac2bdeb173defe5e733c2e8fa00efee73c515f32b321823ecc9cdc9fa1602df8ee6effc10002bbf05113722ff05c0fc0636ef4aed2510e20215f50ef7f1e500e81aea131be3c33618303efb062cf6f2d6c31222f4f36ce927d09dd6e8b8ccf1b82423cde9d7fee2e01ad11b0200472955b3fbfa14a8005de84109ee4235ff12c50dc91ad0faecf63cece638eaffba15ba28f1110edd020a361cf016102a11ff49f2f5fa5952be06eddce75ffd1c0cf2d627cc01c629fdf81921c10cd1f40e0e00b9f6e7e10d080800f8e5e5d700d5e10ce058f8617f0730300e2032e1d004effa33fefadd3516c7abe1f2132a0bff0f29230315d1281b0f380312fd0602f3c6bdd4e1f6ba0515e4cc12e3271608
1	5	\\xe635130605472bf05b01f0b8d513f6e0e726ffe128decde2efe7d10bf7b543e5211fc1edb2dde921d9b811e82c03f57046da2d32ce217f5929fad4f113b8bfff21a512be0b49f4dc3e22ed36adbf442fe1a4f7341bebdd385edfd94e1927ff2213145270ef2ef4270201ca17e6e7f0eb572bd73d283cf52d1d2bfee6ceeb1e0001ccd5bac8f6cf0ecbdde3f71fa9c2310c13acedb512fae909ddefdb25eef4dfc40014183c05e4dda614eed2efa1bf1e1b2c2a29e805d0041912dc2308e1f845cddf22eadcf004fb12de22f92f28e7d8e314c815ef4411c514feb8f3210b2100370b0ac63a023803f7536d0252f92be841f7e71e37b7cdd0dd2270c6c7f329c7181c262ad4ea3263281ff73b04bb2c0615b51e46e7bfecedfa1dda200e05da541603dd0c0ef5f251daf7302ca526174edc1e02ec2c1a0eee0701e90b41fcf700b7ae1d3fe74c09a0e2af193223f01cf6f8b4dcf8cf0202e2ec130f190d1d0c0713e2f8fdf621410410f2f31ae2e323c5ef9801aefde9ea07f91ae2350e174a01
1	6	\\xd0f6b3f24be5f608e70042260ae0d2e281e7e30210ff12dbe523e6d6e6b1ea22173d24370af0e71d420ae8ead6e8effa30eabffcaf32f22630fbe71fc319ff3d3af4d215f2a2b023c5361ed8dc4afdb5f9e421e8161708110124dcac112fe63f087135fbe0d84016eddf14dceae7fced18e20e27c732e317e5ea4de6f3011900cddcff39eed52220c4f1df11d557f70cfa2d0ad13005f00eff3812dd16eb1ccffa191f200c0bd90beff90517ece8d90df4232bfa310f040900e118083213f8405b0615f72734c7f011e54309db07e5d9abe2f5e0da0411cd53b734fccccff500601d2404132d0c284140e41442b52f1626ffd6e3daf94b1b1518032d1d191e06aee1c7040a4d1033fb18af2bdcfef425db060b000adb14445503f3ce16f4e9d2c70d13efe3fc29f507e515160e0d08fffef02dfd3b0223fa30ecfc1d660df100bafbf10b0213e5540c101bfed9f7f7064a26d3d92016402e35000605d6e2ef16ea02f91e2216f9e3ddeacef7e6d194d4f20603fa0621030513dd0be7dc1043e9
1	7	\\x1271b5ea62f30225ff1200fc01bed590a5091ce9f424f4fe04280f21a9c2ff10ee16371820cc3cefd300eef6153bf318e4e60af2f3f11821fffbe91fc2efe9ed0713c209f2f6fbecf405fbeaf11dfbe8e9cd1f162922032bda19dc19eef0ee55f1193046eacedb061a0f441121e714bffcc80eb30904f3c52fd1fbf3bbbf4e00d8ee1121cdd83f0fd22407d90913cefaeededbe6ffe5e811d318f9b90dfb20e1f0e914d9f523e7fb51f81510e135c9e408dd264a2a3e3317c9271af761f4e60a0b08290408e610b247f11010f32d0fc92e0421ecfdb8fde3100ed4e1f2eefa006f0227d7c92d23d0f44d1f25001a221fc0dec603bdc6461043062ff1d1ee0921d1fb17d7212e035419501804041918430e0d18e33ced2e531428d3ff18beebf9f5ffe4bb171a17f7d6f1fb2c24fbf60c34eed2eb3518bfd9e1abe10c0dd1d500f3ac19adf76205c106d224bde7e7ccd42d0de1e7ff3b0623d8050dfaecc33a3b24c1256c2e3af5f80938e7fc0b00270ad0d4f508ed3681f72a03f502132c3712
1	8	\\xda43ddea3ad728ed36213949ffcecae38736e80dfa11f007501e1e23c6cc1b2c59e5232affd21412ef22dbdf0c1df2fa30fdf704c1fd2f0f102eeb01fa41fe0648eed2ef1fe9e1edfe1a051ae729e62a11be36d6050416e928e8cf211a01fd2103300e4a11e9d32a04fcfa4214f3ecc6c8fc1bf8fa41c10d09d0e138b5cf3a00e2c6f31b48011f07e41d05d20403d9fed8ebeacf273add17d70e11ecfeee20d8e519e70829e2f01e3910f70b1a10fc10fafc0f1f2efbe9fc09dbffd86607ee2a2dea34f40cdcd6d828dbe8ea0326f2e5ddfef4d1fbcbf5df4705e709cfd3f9001b04f4deee060c14e619fcff48e032080f0381f2dfd84a2813f40e2cf1fa0a0cefe85adf1a1c0f0bf80ae9e11f16231329002dde17d50a2d471efac52914d5f610fbf3fdfef0de4bf71110ea110fedf736ef08f0f305e0ebdf03d8f13edb0000e7fbf3083315bf2000c217f1ecf5c2c622f71102110ef7f01e0a210ed3f600002ff4fd11252dd3fedd36f4fbd9b60ec4e8001330db1bd9e64b11c116191f2efe
1	9	\\x1c04ec03f8fdceec310b1c26f001001302caf6dc0fdbe71201f40206f702f4f8d2f6f6edf92f1cd12ee0fff22c0c05e133050718e6ff15320e1503140cdae425dee815d51a11eb22cb0a0c1d15de30ec191af81f15ec392404f9dcf5000cf8f016ebc9faea01fe2405f4302d0c1afbf13003f53eeefb1cf5f506fec3eef52a00e1fcdef533fc1401eef7dba204ddf0ff31301bf4308100ea1203e2122608f315e0e420e11cf3150db0fbbd0dfed404070f47e22af108f717f51de22a1d07f1fb3e28e820f235f4f72504d8caf1effcdd0beb09e404ff0ceee40fd1162e23e400deedf42624f2265afb29233410d605df2c0c182f31fab7d3e939ee09d7fa0d1de50a1a15f0faff0c4012d208110911effc07f0ce1f4903fc1ffc1bec0ef80f244307132d2428f90eebfcf8fce715d8eb090de3d325f7f51b1c0dfbf1db47f300fffff6f618031aeee2f618f8fe2109ecd9e4e9e5dddbecf7e00b2615d0efb324e61cf7270012f6f708e1eafe1f27ce38ef17f50af9e920dfeec9eee6f81b07d4
1	10	\\xe5f21ef3e5229911c716f214f9fffaecc7b244d1f3ed0e0a06fae9d203100350002b11fe06070a11058f312d27dae2f10a23e2e60a0cf2eb1fe6053103c2b927111023e71ef7ecf80d103e62fede35a108bbfe0eec1c1f29e1030beddd36c739e5f8112ce7092729dae522e716b9f9e230d4ffe2de4d612b2f4112d8f437f3001bfb0e4c0ae91b4ff31df2f9f3f509fd0e11da221dbce6ce0c2a2c24362cd034b9241441ece50409e112f1e438d41ce17a27cb23b0e60dda0dda154b0e21e7effbead3cc0540f4e7eda81ae5461cf8110fe50024211707f2e8ae15d52340fa00e71cc24528d4297fd618571924f2c807f99be8f80d36e423ed0343c71aef0f32b3580de3491aee2127fee80e173a24fe0412ee0fe9dfecdbc811e41102440305e9ff1528d317fde89acdf4d9fee0f7f2e3f1d13af52f29000208fe0de1e3fb002b1ddbdc0ffeac30f50a321fef0f0909bc10dbd4ec0e58e9cc142a36fbe507fcb7b31e13e3171529e7baef2de1a29de0e7bed514c7fd142e03b7b50d60dc05fb
1	11	\\x1917ed0ade0bc3e934f5222ef4f5fc15e5c0dceb07cdd51408e3060e0312d9fbceeef3fbf84215c12cdb0712370613eb3de8052ffe000d360e0d0519fbe3fd18e8d91cc70e1dd830c6201b1310d937dd281ef43d1fe93732efe7d5030408ed0509edcbfcedfbf62015fb1e480a19f5f5350ef839e00530fbe2160cc904f83600d2ece6e12ad303f8f1f2d19bf4e3eeef393e27f02d8105e9161bf61414020c0dddf211db1bfe0c1fb306bd0df9dc11030855ed2cf507f70fec2df73119fee70b3b2bde0dd737fafa2a0acbccdd05fce5f3e4f5db09030ee5e111cb341f1ce800cdd9ff362cfe285bf5242e3608ce07e036fe2a3d1afbb4e5f730ef0fdafb092ce30c170ceee109144419c702141111dcf107f9d9323e0ff316f238e819f5f1384d24272d221a120bf1f3f80ceb16d6dbee04d4e512f8f71815080801d549eb00ff0500e8291117ebd3ec17fdff1b04ccd8e8eaebdfe1e4e9e10f3009e6e5872fc821ff3508f4eef500d7ece81638da31f3191015f8ea15f103bbeaddf92b07cf
1	12	\\x223c081edc017af02b0911dc01f2e9fe2996de00cbfd3730fd2a03241003272e1c0fed2ef8e6e0e5d6a604e71f2c09020debdad8db034ed4e92810fec934a47f1baffa3db649ede05e16d1db05fef412db1afaf637cbee0cd9e3c7f70856f2e1f71ac341fc0c016ccbe5d6224ba1c8151604dc0ebefad2fae26bdfdfe80a1d00eede3b28dacbd32343335bc5d3e1355fdc20dfd6ec272cf407bf2bb93e29660cbbffcdcfec95d30eb3cd071c401cd6e8e733f6f2e1e40e092a0a0c15112616d3b5ec111119b8ce27162dfd1dfe142e15ea4d26054b143fb11414cbd2ebccda001bc1b76e1a13c90e4323d2ea26081ac0dbc41e41b5e8ed06d8042a1bbde9fc078d01a1392fd4f35ca3c21979fae69c1dd2ff091df9be0920d2a995ef15c3f9efcc43dd4237d918f71b0cba12f390f10592faee55a1d4191e49def6f420e82500c71517181cda350af8e7d72cb7af2b430d12bd3a11201349ef270e030de94cf9f811d213170b1ae61a150019185be61cc8eff3ff1a7a3c2be4db043b413250e2
1	13	\\x1724f613defd4508280611fb02f7ff0536b6ddf5f5012c14fa120a2c010f21251515e12a0edde8e6dbb307e8283507ff1000f3f0e00b38c6de270dfeb433c85925ab022be52bdfe3571fd0de0df8fb08e00a060a2dd1f202dfe6edfa0c4cffe20113af49fff5fe53d6f7f61c3ba5cc110500ec12c8fed3f0f052fcd9e0011700d4d12e1dffd8da22470236badac02348da36d6dde1152cf80bd50ed2311d520cbff2dff2f19eda04c9e006103116f4e7ee3308f8f6f7281032ff07061f142ee8ba02291a02b2e4391124fe17fc131d12f4291b0433193dd20423d6cdffd2d30013e3de4d1705e1035124ebf524f411e0eddb1738b3f8ee00dc05120db7e81310a4f9b81d1fdaf65bb0f1fc7ffce5c613edf71635f1cf0c1ee5ab97e018eef6fbe73ef13924e610d522fbd808fab3f2f5b3fef752b2e71d0b43c6fbf513fe0900cf1124050fe61b02fb09dd19c8cb2c3715f9c1230e2c0841ec1518f104e83208f21ae32423041b090dfef81a073fd41ae2dceceb1d5b3025dcd30636201441e0
1	14	\\xc729ce2626dbd1f21829233b33cdc8fe92d5d907230f11df1df4e72b1bd5f3471bf1fc1a3a0ee9f1ebeae030f82cebd0d611e2f6cc1e2eed061421e1e90ec7f9fd24ec0c07eedb19f0360829e81c01ddd1ce30f6ef272c145731e2fc5af7b10d0715df3e06ebff4835ff3c2b15eaeb14ddc1dd09002404162c0f1038d7c7f80029e8f7222bf2dfedcf2448f6e9fe4417dffbeff712f0ddfad64f34d24501f8bb3dfdcf33d6f2f2e40af2d2fbd921fb04fcee16514617f50cffd202145647061be8ec19023fdfc0fdd400c7c4fd36f2f1ec1000d90dcbeb0bdfef2bd905d1d90005ddd627c60bdb0233c5e721e7e213d8d9e29dedb8e00f53f8faf551d0fce326d99904a1e80f42550d51f72ee8190feefc07fbc4ef811325211327f305ffb9e6de07f30c1cf70024d6051ef513ea0acade1bf922fd090e0ff214d3282b37c800df0b13550c2e0a031af11aeadfe1e009282fbee0ea09051a21014809d62e1215f31fd6111c02f6ebfe1708f8aaf026c2eddb050d113432013e3c3efc162b2deb
1	15	\\xc43ec6322ad3b5e92738273e33c2a4ec8dd1d60e020827e424e5f13514c2ee441afefd2c3d0ef3f7e2ecdd26001214bfd416dafbc20a36e406290fdddc0ac609fc34f7130be8d911df3b012af11e00e2ebd232ebf4373e1f642cdbea56f5b40c050aea401fea014845003f33f8e5eb0ce0c6c717fc33e426340e162fc2c30c0031d8021129e9e7ebd01372fc05055142da0411d80ae9ccf6e44036da4ff7f3c23dfeca35bfe7fdf610e8ddf4da18fb01e3e826534a28e91513bffc144b42fa24cffd1efb55d3b9dacce5cab5033100f8f91708dc06baf11edb032fe20dd1e40008ced21fc318d51329baec1ceecc17e3dee78be2c5f124570bf4e147c0f8dc1bbc880aa8e41d39600c5eea35f104f3e80c1ee8d907812b1b33152df913f3b8e8df1700302ff6061edcf723f424e609b5e325032e030e01fc0122d5232f3acf00db0d175b2227061718e82ce0e1e0d10d4321b1e0f729f82a13fb5df2d6300203f929dc1620fdd905fd0c1cea9eec2dbdf3d801160140330b4a443d0f0f2620f9
1	16	\\xd82d173404e7ffce0f13f44d10dee0151d04052cafbe221c0a0ef21437d0f00ffc03f4031a39e415e6f6f7f1f7edd0e20a1cf2faf7000626fa0d1919fa33f5340f31f548cc2befd9f723f0160ef8cdf4d2f509183743ffa4e5ec01e03b22fdfcdbedcc4f1cf40e350dcc0320fced0508c1fcb2d6ee0a3f082206c0fbefe51e001bf2f3261819bdf1cd287ffce60c391f0a06f4eadfe3efeef6262cf7d51df7d121f4f71edff0fc09b50f0fdd11343bece1ef17241e1af6df1f221ffaf3fddfc6e423e72612cc04082638ceb7f3e34cf6e10cf60e0fd50cfa2227190811e4ad0027120017e715061f2eed582ac4d9432ee9f4e4cff0e7f649eae5f239ef03040bd4dae5f2b91c1b0804f90401f1f6bace1420d9f1f5e2d2f4cc36ba0d11e8e3ec0b0008012cfa1521ed0cc4ca3c28110ceb0ad3fbea32dc2fc9d8e2092c2ee700e7ea702ed92607d0f3e3001ffbfcf407d12ac8fbe71ffb1a0e11f53d021beb24dcfbf1f30a090512daf3180af90c35f6e2102501fc1e1ddd26371e120afb07fd
1	17	\\xe129173a05e4e8d10a10fa650ed5ef1e0d03fb32bab923250bf4f1172fd2e50df305dffa243ae014e5ed02f10af4dce70f22fdf6f90b0e21001b211bf43607291a2df64eda0cede3f61ef11713f0d8f6caed10173848049bd4e012e8391106fadfdcb94d1ce20c3606d4112cf6e70207b8f7a4c8df0037122707d4f6e8db280010e7e8162018c1f1d2117ff4ec073e160c27f9ecd0eff2f3f22621fed21cf8c824fd012cebf0f807ba131ee4022a38ede8f31c1e2e3003ed2e1606f6e1fdebcedc21ff461dce0f0b3242d4bbf7e448fde305f906ffd9fe0a163b180823dfa10031141711f013ff2341ef662ebbda4b41ed03ecccefd7f33fefecd733e4140f06dae1f4e5c21a24fbfe0ff109faefbac11c20df05f8e6d2edb83fb00513f5e1ec13fb12f222f50205e705cdd93f2e12f2f10bd503e821e52fccc5ef092837d700eafd762cc531f8c7f0e9021d07fbebf0cc18c6f3e333ff22fd0ef43e0405e02ad6fcf5061dfd0321d8e60f05fcfe38fcdb001afaf81f1dd420481906f9f51004
1	18	\\x08193736f59d4ca34413e429ee0dda07039c0301d7f01808080ad7fddccdff150cea361d3f1313e721def62610f9f40ffd1d26e0fe0825fc0be00cf7ed31af2500c8f2160008ddffe817ff11fedd0622f5c2fa262ce01df30700f922fa3ed504d931b04a303b020df8ced625cdf4040149eb191adf441d45e40dabad1b025e00e51c38f002c5ef5121dcc3f80a13c4d94d1d23d624c2dc160bd533f3163003241526ea261e2209f8b905e421eb1f38c0fb011aefec36eff82b24152d151de9d541ebe7f5f91828f31b24e2e20609f70ffbe90ace4dee5108e23599f0121f1b00cfb98839e50bfb27f93a811ae33b1fc444dfe941d324e849d70e020bf40bcbdfd845b4e2de432a570205fce9f604ebd3bc29edd3174ee745feec091df4f01cde46f52a053bdf1a1da3c8c541e60cd0f5c1f2ede1dbf122ac19322ddfe405a70004c6322943f0574b14fc5de9f703311105d8a9010a16d0d8ef111eeb15f7edecc4eeccd112b4da1a22e1e0f42d0ab1310afd15fd072218dd28d709280af7fceb
1	19	\\x0b0c353af28631a04112d235da1ad521f6a7f500e7f5130c04f9e3f7d3d6070b12e53718441113e71bf3fd212315eaf70b3037df0d062bfd1ce50fefe72ec01a01c7ed1517e6d6fcf418022200d20228eed304253be01ffa0505f12cfc3add05da28a03f2f260207ffc5d72bc0dd040a50f01a26df401045e008a3a52d095a00dd1432e300c3fb581ac4b6ec1217a1b9583324c518d4d21502f437060133f335111bf124302a0bf8d606e526d41739bbfaf02be1fe55f3fd2e11ff291a30eed547eaf307f12042ed2b23e6de0e04f11df7e20cb541dc4d22df2e93ee24222600ccb9812ffdfbef3e083c831ddb3d2ece3fe8f344ce1bf032d912170ef90ed1ddea41c8d5e54a2845f611faf1fc06eec4cb21eee22f6ee433f0ed1923fbfa1ac749013ff023dc001299cfce52db1ccbdcd0e6ecebdde720af182c3fcddb14a200fdca3d2e41ef584f0e0963e714ea38f80dc6b6f70710d8d6e00029e119dce5f4cfe7d3e615a0d42a29d5d2eb2510b5351b030df8022309e228d70a2002fbf1f3
1	20	\\xd0f2c5e7ffdcf019223fff0c16e3ebffb4f8f801ef16271f36e4050b05f2d841150e04d60314fe153518f608abd4c91134420a0fb110ec340ddef5ceecfaf0f71dfcf102dceb18f52205f4f32cf80900afd7f6fb41bc5e0355f84616d1f2f92e0effed0421e8f5fd0efe2104d3ff0605f7daf01620e209b31023f6f8eb070a00ccce24ba1d2be8120203dc15e4dfebd01c3cf80ed500230bf253cd2011130ffb11f3e33012e74f0ad30015ce8131d1001717bee5f307d2c50aebf7ff1b141208db0a181d3524fd45192c3cd53be52a010c1d13ee01ebe20ffeefeddbe71bdf00dc0ade28e618e0f239fbf81dafe434fbf50918c20bf7fc23ddf3f201f4fc05e8e3eedaf61905131a37fc1d2413a61e2022f509180e41a337ef0605d3c52abbe2002fe9ec050d171b0cede418f6f42106221029d9b0e50c35d629ba040423bd00e003111c1d130c4bfe101207e1f6d233df0feec2fa2403eedd49e368df0a3c07261b2a1419070a04abe2f0fa2ffe8c1d01bc22f9ffe6fdd3fc01f919efd0ff10
1	21	\\x13dae2c95916c9fa02121cf9dee610fad801fb2b0bfe29f612db2acdfbc6141bee421502fb31f83830cbf1e8ce03f5d02f0516eaffd3184efcd5120c342ccf24061d30151e050f0395f4a9f7e2fc17f4abfef8011113274756cb3bc73321f81b18e4b83509dbe7fa17da10f9e5e014fa1b40da02db03f2095128e15299da200038fee009f70a0702da043bf0d2fbddd007f7f3190400bd061ce6dadc03140df0f22fe425c802fac0f02ace062de90ffb3414220dde30c72a1abdb9f61c00deccc908e5d3f1dac331fe2be7fce14d10cf2804c31a11183013cf354d261eed090018c21e560d1bc7cbfe00f92717fc52c31e1ce2d927f12dd206f4eb16a2ed2011b1a210cd2c2ccb1102f9e506e7d132c51e2ff3ea55eb0d132bd0dddd1b3df4de10be9f1e1613e210d6fa07bffca124ffc3420dffeb083eef1ae6b5f3252ec200ef33d91a3bf5edd509d05500050551b523d5d30dfa20fc37f9226c7f0f32eb120425d62d0419563d19ff0c38f8f611b008ace9fd0f67320de60d1000f3a5cf54
1	22	\\x13dae2c95916c9fa02121cf9dee610fad801fb2b0bfe29f612db2acdfbc6141bee421502fb31f83830cbf1e8ce03f5d02f0516eaffd3184efcd5120c342ccf24061d30151e050f0395f4a9f7e2fc17f4abfef8011113274756cb3bc73321f81b18e4b83509dbe7fa17da10f9e5e014fa1b40da02db03f2095128e15299da200038fee009f70a0702da043bf0d2fbddd007f7f3190400bd061ce6dadc03140df0f22fe425c802fac0f02ace062de90ffb3414220dde30c72a1abdb9f61c00deccc908e5d3f1dac331fe2be7fce14d10cf2804c31a11183013cf354d261eed090018c21e560d1bc7cbfe00f92717fc52c31e1ce2d927f12dd206f4eb16a2ed2011b1a210cd2c2ccb1102f9e506e7d132c51e2ff3ea55eb0d132bd0dddd1b3df4de10be9f1e1613e210d6fa07bffca124ffc3420dffeb083eef1ae6b5f3252ec200ef33d91a3bf5edd509d05500050551b523d5d30dfa20fc37f9226c7f0f32eb120425d62d0419563d19ff0c38f8f611b008ace9fd0f67320de60d1000f3a5cf54
1	23	\\x0e26bdf0e4f03a3f0813ef0f264f0febb8254cd2e63a43f5eae0ee16f8c12b5e390b6750011cbdbc5bf4c7f4db0bc205fc02f0ef0c0eed180d0d3ab0ed29ca3a00f10c341a19ead5c2070a2a14f1bb09fdede023423ae654f9b8ecc809fe222b1605d920f2e60223310a0ee932f3c8d2f7e85d0c297f1b1423edc2edfaf3cf00290816df1e0810ccc61cf4ec051ddcd9d71ff5f4eee0d21b17d531f93b03cce1f5ebb8e6c3ec02d0c8db0bf726c5c72d001a4ce617c7f6edfe21250d182b0eef2efef202e55ed41adcf0060afcd41609f8fec71037a438d4d7dc2ac7d903c9002e3eee42ca8e20f506e5f409ffd54e3c0cbd110fb2ea170dd9f95f19f3c8e329b5001227061342de2c44fc161e2c391000ff1c12e4140ceaf00cabc5edcad6ffefcfe9f1cded3d0bef1bec20d8fb311ffc0adeed1003d3643b030b0f30010e0035e7f4071d18ccca02f009f0f9040e3f0006f8bafd48eb07ed30d9d0dcc84a08d5ce210111fc1e03ecfddf04aef0fa06b6a7340afcf7ff3403dd05edc20e432f
1	24	\\x183ef3e8edc43b5eff25fcde1c3bfb04db1513ece5053c2b2dd9c42115e50a481ef04c2fc7dfd9f960f5be0ae732e53e2c10fb30f7efbde72dfb4b81fff7f9fb03b3fc27e52f24f4f81e22113bd8e60600abeafa27c6fc35eea61614dc1a1d13dbf8d80714e11b3326082aef0dd6f9c705254a0e2d7603ed36fae4f3c8e00c00ebf81cdf2c0513f9c8f6dce41e00ebf20bfe21f529ace611da0afdeb1bfaed0a26f8cf061c0acdd6a00025c0f4daeb510a4befd5e4f9ccf3142ef7b5152b1ee40c1c0a01d540d0260c0316d524dae3f4f70ef1dd16de1b24d3182bc4fc0e9c00d456fd2313c1200f2721f3d2ebe22021f910120dae201a20b64325f40cd6f6f5b70e060118c41bf94545f1fd2efb5cf712d3191e094e00391542f0a1e1d5d3f3f8efcb3700f3fb5820e1bd4ab5044c23e40014f509ca0054f8f225ee5e3f300035e3d40a300ed5e1e311d3f6d0f5e926e41309af09f2c5e2e54f06ec00b225e1ddf4ef035609410eacf7c412e2e89d03e5d238dde7d61bf3edfadce7fd00fdfb
1	25	\\xc3fed6282ff0f428f30b3707d80e3718e81232da2f334a44fff0eb22d2f02e4f2ae44a09f1fcf9d011e2e6cddde815d83c4017f3b90c142438fa1ed3110dcf1b2100ec1c1ae70103d41203baf40b21fdecd30b3517512f3f7fdce8f70c06e3f40201f12703c91207040b1a1e021710bff3e62024fe1af9f63321c6f2d4e5ed0029e00006090a0bd0ddfef2fbd6f7f8e1f14b371a0df3a6f7de6a022f0e0820300e14f5e6bee8eed5031b01c7e8fada21582ff8042d03e1f430191ada17592fe71dfef132fb228214daf404cd1113f7f2ebc5f6dd0cc9de0aedb9d2c0dd40b4000cfbf94ec41a09cf2d07f21bf4d06e5be7c3dfd9ca0d30f7d5c243c618daa4f6b80d00cf2d0e47e51a3bee34000f57220c35f9dce9d2ec432dffecc0bcefeaf1df05a232f1cd590c3dd9fda921e800f4134034d3e408bc4b3bdcae35602ee7000e1c0b05f938fa59fa232c11d511ce14db73d8a61001501dca01d1e2dfde01f5f4e938fefb3d154bcffbf008e107ddecdd171839b4cbd426faaad8cf1b1022f2
1	26	\\x0e26bdf0e4f03a3f0813ef0f264f0febb8254cd2e63a43f5eae0ee16f8c12b5e390b6750011cbdbc5bf4c7f4db0bc205fc02f0ef0c0eed180d0d3ab0ed29ca3a00f10c341a19ead5c2070a2a14f1bb09fdede023423ae654f9b8ecc809fe222b1605d920f2e60223310a0ee932f3c8d2f7e85d0c297f1b1423edc2edfaf3cf00290816df1e0810ccc61cf4ec051ddcd9d71ff5f4eee0d21b17d531f93b03cce1f5ebb8e6c3ec02d0c8db0bf726c5c72d001a4ce617c7f6edfe21250d182b0eef2efef202e55ed41adcf0060afcd41609f8fec71037a438d4d7dc2ac7d903c9002e3eee42ca8e20f506e5f409ffd54e3c0cbd110fb2ea170dd9f95f19f3c8e329b5001227061342de2c44fc161e2c391000ff1c12e4140ceaf00cabc5edcad6ffefcfe9f1cded3d0bef1bec20d8fb311ffc0adeed1003d3643b030b0f30010e0035e7f4071d18ccca02f009f0f9040e3f0006f8bafd48eb07ed30d9d0dcc84a08d5ce210111fc1e03ecfddf04aef0fa06b6a7340afcf7ff3403dd05edc20e432f
1	27	\\xc9fec9ed050c19f3bf02fbf3f71bf524e1dcff141d19e402f1f8d829d101ff1e11f54f0a16ea1a0328e6d833dc02d3e1cb1e1925c60504f6ee042d1eef19073febf41beb20133227fbee240207e5280fe72bdaef07132a13e8f613062906cdfff6e5ff401bdfd419e200064408f6ea10f412e03fda093df10434fddcdeae1b0003121dfc24060febe30c2fe0dacbe0f52707ee081922f515f80709cff217260ae014f4181cf1e2ebdd00c3fc24025cdc3311ea15f2debdf8f505e605edf303e3e5edeff5fcfedf120f43f8e5dc040907e7f8cf0b11fb0ed8e737dd1df7168100f9dbee4414da190a08f9fceed7dc06261f07de1a0310000cf51f373b131718eeca27121942f9ee0a1c12ea1035e939dd020fd903edd9ebfd3bdc05f3f7ebfb1410e6f4ecdee413e9e8f13be536fffd14fce2fcd721eb451cfb1e000039d0fb0006e9171c052bec0d09df0616e737f8e8df30f5fc020d1bed201de3f4d6ec04f3d5f429e5c917d60bff1017e71bee17bf081bfccd21f6f60d00fc0f1537ff1105
1	28	\\x0823e7fe03c5145c1222eff8226715f0ec2435e6e7226d3530b2c63016e8f63d21db393fc6d0d3ee5e069f0dd5370c2a20051733e3f7ccf1472b4292f60df2f10fc30c2ffd2c1f00291c1edc31fcda14ff9cd3ec31d3164200921504e011290bddfee9dd23e22a34582316ff0addf9c90717401c3c7feedb0e02ecdfdad9fa00d8eb0adf2c0a18f5deeef9db0dfaf1faefec241320bad910c119171f07ebeffe1ef0df071c00d3f097101dcaf1efde610d4808d4e1ebd2f11e12eebb2c102afa1128f316c452b31c0a051df41ac8f0f1141e07de10d0052fd0022a9dfd269500db550a4802c12af82515e6cbe4ea144ddf080ef8a124260cbe2e18ee15dde3f6a506fffa08f80e073743e2fd2905430805e316221540fb240366de9bdddac8e4d7eac63221e3162e2fd7b546b4063e2efc130ee216ead65520dc23e5563637002c04cb170c0cd6f7e127c0ecd40ccb54ea1e119402e1cafacf49f6fadeb42ac9c2e4140143f74b2cb1e4e219e3e69d01dee46addbbbc2502e2e7c5dee6060ce3
1	29	\\xe62f1e13fcc6db14def6576ee720fcfa10cbdbe8ecc8df29fb2fe7fd08f8ce2f15cb3fed280c37b60acdbb64e5efd7100f7225ff19fae7f50926150a4af1c211d21112cc0434d6f2cf1002500aaff41db3d126f5fbf2eb0fe7e9dc0c05f8d6dee04f0b400415caef13e0ad09fe09d3f75ff79948d634fae41b3203efc6ea5c009eb8200a2d0bf51ae8263501d5c1043318f823bf1fb014f10b5130150e1742180e270e10fe0801c2f2001ec4fade4eee0b2ae939d32dd9a01102e1ab1e1e0cc2f816ce04f622380cfecbcbfc0f160ced12bdc11119e8d4e91910c7f0d32d2c001729d05c2fe6df3ad0e1ae4810424d3e31c2facfdf3dd3541211e7d0f827e2baff10d7d9ed21101212f924f7f50ffdf12d4af616d3b301202000c6db20fdf4f6cafc0f204cd77c52d020b5ff32013ee581de056a1ad9a2fa0f571224ab4deb0006e0194918dc6f4500057f05dfd6f1dc1bf5ec1aacc040e6bbdd4152084411244ecf0eaecf28cd17cc28deece6e6f717c0340002002f10e927eb090818e70acf
1	30	\\xf113172500c3ba0ff5f43d6fe31a01010bd1d2e60eceef23f424f6effe09cb200fd42bea290736abf6d3d15af2ffe80b0a782ef22706e8ec1525240937efd212db0c0ecb0e1bd401d00d104c1e930031a7e13e040bfbe725dde7df0ef2fbe9ceef440d36031ad5ff0ee9d20ef202d3f45bfa913ed72de2ec12300ee8c9f04a0099ae20032e18fe1eed1a3afedbc6f62102262bb9fab71d030e5e2118fd113913101b13030c04f9c9080530c2edcd3ef4f81df62deb41eda01de3c6a81e220ee2f707e412fa2d4315f7d1c0f70517fbf711b0be0cfdfabdfc1a10cfe1ef2041001e3bd7593ee0de52dcdfb03f1f494f3e25d8f6bfdb28e73a0b15d7c4e01ae6b20208efe4fa0a1718031e1f04f71405ed3846f025dab7fe1b080bc9d1221fe20bccf6132739f15331bf2dd41532fd2ed292d5116f22dba5f302330e239754f90000f31c3910e06a4408077f07f1c8f1cb0fe3010eacba48e298c92e53fc3e25363cd308dcd811c724dd24d7e7d9fef036ce26e5fa041e09e22904050123f7f5c9
1	31	\\xcd1fdd2f1fbf032a2eed0327fa0d27fae3f318ee050d3b311fd00a28100bf7fdfbe94a2aeec7e42043ff97d6b6d6101712f2f71cbae5e9fc24ec3df1c21edb1b1bf8130e0deffefa11f1ffc63fdeffdaf29af70a2ce028182ef708b0c34cff311517f9f60ab32b371d0de71bffecbbd6e3cde60cfef2dcf115051418d3c4fc00d4b137f2ee11e802d80cd915d70e03e10f094739fb04000db526021a0e050ce01108d5f5fbf7b8dae90edff0d219ff4f0b18e320e0fdeac8f0f31ece36080eee0431fb2d1441e21c38322c0b110d0f2f001312f4f2e4ebe10f0f06e6cf01dc001d19ef17eef203ed2731c8efedee2e27e20016d9ac520821d8f60b0ceb0cea15b3fedb2e082110083432e31d10c8061123d9031705e3dc0ae64af8d9f3eecbf2cf0ce1d929c513ec2ae8d40dea0d31231c0b02f6c4d9ef461eeef824393a1600f90b2e38f91629280c37f9f1e810b537e94603ccf8080f2dfe170c00e1fa09dcfde62b11f21cf01dc1da01f41c2a814dfb01220dbade16d508fdd3e110d40ee6
1	32	\\xcf1ddf3c17b2f92a37e6042bf5061bf5e5fc14ed0f0d433129c2072a1416f4f8fce84d21fbc5e02043fe95d7b9dd151b20fcfc23bde1dffe2ded3ff1bf23dc191ef4150f10db07fa1ff2fcc049d500dfe19d03062fdc321833f308b2bf4800321a18fbf114af2f411c05eb1bf7debcd6e5cddc0afceccfea1a041616dbc10000cdb830ebe912e301d209d418e108fed107125539fb050b0dae2efe1d130a0ce31304d7fefdf3bddeee11e7ebcb1905530f0ede12e604e4cbfde317cc2f0c0cf6072f0c340c3ce51e3634210918090b30030f14eaeee9e2e30c0afde8d708df002314f417edf3fe002c2ed7e7edf4301ded1413d9a34b052cd0f6050ae109f10bb1f9e23413120f022c40e21e0dc4001426d409190de7d709e155f2cef6fac8f8d20be2df28c710e828e5d10fe310361c2b0802f5c5d0ef481ae8f9183e460c00fa1b352ff21030290e39faf2e708b736e94307ccfd04152af7150901e2f507d7fee52829f01af322cdd5f9f21c2d814f07fc1d12badb14c901fcd6e612d608e6
1	33	\\xd72f0e21f5d7140afc0cec14e7fdb33fadc4ec0337edf5051726c811e9df2b2c2ae565490cf629dd07d5151d0912e32a10222b03f817f917f9bc0b20221dc21011cae1f4e305eafbe9ee0408f9d20b26f5c7ec37f1f6101d2708df0ffe43a224fb0cc2651a3d01eae2d20428dae017d842de2d0efa1f1b041532d1dae4182e00fd1a29282bd7cb41dc41d0f21be3c5a3550ffed20fbced0429fff6e41e3b0e2be70ffc25fb06ed1ae9090302e3f56d0c31080303dd0afbd92ef0042e3b49f3d01cb7f2faf41413141c24ddf42706182022f11bb32fed2201d9ffa4c41ef9ef00eefe9bdceaff4346ff27ae2f252027dd1dfdb41ede23bc29ee232e0d2201e881fe50c2dafefd3cff2928ef28f7e8dd07e1efcde2013c0a38eb0d15f9f7090d0b3ddc0bd1e2e23e24abbdf8340540f7edf5e1e2c4e9d211fa141dfdf8ef0dd900fde80d0c3a064a0ff4f437eddc0603f8ce21c9e1edfdfcd7daf1f03e14efec08b2c89819f1f5e41940e5d81826e5d4f506d3f1f50f37fb0b1aece6450aefbef8
1	34	\\xce03f404edda000bdff11505e119e61f27d30bdefc140bf8f2fb02120a07c91019fa0bf6f8e8f5021118e60fd83205ea140bf712eee40e1cf0f112f42f1ee600e70002f604e9ea20f7f5140c08df16e9e515edfed4e9f8030af5ee09100adbed06f1ee7f13fa001defe5f712f9d701161f20f72dec281dd61102fee7f7e520001409f00f43e5f810e712f208e80509f20c07fe0ef007030503f60df7d90fda10edea10ea040cfb0ff8fee4e9062d0604220bf1e1020cf2ef0109ed04220ccfd7e602fcf20313e50d3c22f2faf8f10422fc0afbfbf1ff1dc7f2fdd6f7161aee000e1101310908063605253d14f20e0c1106e9d6eeece6f2fff60e05200d0e14efbb00f11a06f8021022f90c18f9ea33ff0f13010fecf0f8f725030402e624f80211fafbf6ef2204fddf0722eafe1aefeff9efe9091dfa040e00f4d82307f4e9000c080519072601fdf8273bec0e09f2ccea53e8e7d41825fef7170e1af206f4190df9113defed03f7f7d742efe9e90de90ef7fef2022412150efb16183824fe05
1	35	\\xce4ef72e14cc4108340354fd21f410ffe81c000605ff393220d50f203a2cc826f4f95e3308ad101d2ad8a6c8bc062632f2dfe130bbf6f6f811e62ee1bc2ed51c2af33510f21504e41c09e8925ae6ecb6f6a409ed19ff180c44eb08e0fc55f70d0f21ee1332e51127cfbebf14f0f2a7bac4b5e8ec1bcbbdcff8fdd209eeb92500ccdd32bec525c608dc15e213ca27fcfde8e06935f40d081ac4fc161f12152809fd02d2f21b15c7ecf21cf1ead82a0c1206edf521d62109a2c010fad42cd324070408f62a2221ec214b67ed1bf71c1d49e6f70be3e421fdb62b11e2f6db12d6000029cd24f6e21bf92f4bb2c8f20b0e2afc19f807b630e634d6fb14f30204f905b917d31e09280518061ee6241cb7f1c6efd0132714bde51ae921f8be1d1bb617e60905c93bc027d10ae4b30a002e43122ce5fce9a8c0e7531bf1ed22142f2000e3cd273b10f220301538fcfdc5149842cd4105bc14171f03fe34e201d4f801dbeed12f270a3af50ff1d5110d4bef814c0aef2208cde1f9caef2be2ef0ef6f0d6
1	36	\\x047ffcffe20469e3da247d9d38d0e1f00442fb39d8051a0ed2291be82c2dd521f0f53b0711e424f5fae9fed8f02719fd03e7e5fcdd332d01f202e2befbf80ef50ef25ee6f018e8f82dd8ddac3a0aead2e2f30f05e33000291a03073f15d7c4f6c8f0e3171b1cf217d7a2e3ec040de9b6adf3252819ddaf0ae4e5abee13e65000c50ff9d8d027f406edf0d9fdf620d60e9cc1420ee8f6e612289d0401e50f242bf4fd09f9335411092dfefbc41204e6e5f1023113e84824c6da32d1d8028f1129e8d00cf3ffd4cbd72251b538d518e015c6f9f2b40e57eac1400be7cf2d2bcb00d7279e00030c1a3fcc37f19fee42e85121351512f4bfe815f11521d12fd714faf11609f00df9e72ce60e2052f916eb9aac0d1ded4eab212712fb0701241dbd321f040d0c3d3135d6c003d123023012f6e7eaebe9d1b11044100507ede5cc2a00df9efb0f14ef1c2a0b07230bd458042ccc1011ac34e708d10a4fd10cd719e9fbeae3bf06253414de0b2c111650ae2f29fdfbfc150adfa51c143f2ceae747ebe7
1	37	\\xe3da21dd25f0d7cfa6002e7ff24a44061fd20e04bed2f2f50113d2f7f2d59d0eb939372a06080009e5dad338c9e047074d2bfeac200d2b2be4fc3bd82520dc41ea1c11e81eddb652daf5cc6222ea48fff812072c01e80c343bf524292f1a94dcc8e4e24a1ccf00edfc03e238efafe634fcdaaa42c62aff28291d08ddde36fd00eff4df1123b8fde1bdb524fac4e4fd9e321837f4fc9cbafb4109212a042bfbe9f5162e19cc00f3f427e5c2c87a1342e874bd0d142328f92f16b4f7e70ce7ff94c30e021102033a1118d5f4f913212e521f2daff6480234f9ed39f014fbcdff00f2e3f71eeed8c75ee20cee0fa4dbf40e10d40c05e4f303251708f84dfff5e4d0b4f2031be6243b2408e0fb1ddd080adbdaf4bbfa1bae062afef6c73d34ded914d1e4ec39f722cacdb8f496dc3507f916ca08b10befdc2323343bbe03d546fd000f252421391059e038ff64ea031a211eeff901ccd8f54b39fa27f41df947d525dcd9f3ebd2f1091b09203208cf3aeb10f6f911efe63845312bd82105da0eca04
1	38	\\xe3da21dd25f0d7cfa6002e7ff24a44061fd20e04bed2f2f50113d2f7f2d59d0eb939372a06080009e5dad338c9e047074d2bfeac200d2b2be4fc3bd82520dc41ea1c11e81eddb652daf5cc6222ea48fff812072c01e80c343bf524292f1a94dcc8e4e24a1ccf00edfc03e238efafe634fcdaaa42c62aff28291d08ddde36fd00eff4df1123b8fde1bdb524fac4e4fd9e321837f4fc9cbafb4109212a042bfbe9f5162e19cc00f3f427e5c2c87a1342e874bd0d142328f92f16b4f7e70ce7ff94c30e021102033a1118d5f4f913212e521f2daff6480234f9ed39f014fbcdff00f2e3f71eeed8c75ee20cee0fa4dbf40e10d40c05e4f303251708f84dfff5e4d0b4f2031be6243b2408e0fb1ddd080adbdaf4bbfa1bae062afef6c73d34ded914d1e4ec39f722cacdb8f496dc3507f916ca08b10befdc2323343bbe03d546fd000f252421391059e038ff64ea031a211eeff901ccd8f54b39fa27f41df947d525dcd9f3ebd2f1091b09203208cf3aeb10f6f911efe63845312bd82105da0eca04
1	39	\\x020cf8d0a341f2190edcd64027fbbdc00c0006c60747f8131ca0ae13e1dbf57f10fcf0bddc2cec0725af1426281be5c9124ce111fe701be9c5d3ed4fed2401fdf5ea130bce2a4417593fd043c7f80d0503d7ee22f90239dac1e0e0ac796cb700d028e241dcf2e00f0f033f22fca2110adcf7d5c208216cf243260008931d1300e1b70e61ead9fb33d6120dd110a50c004033f3eb0f1be8c2526890e21b276dcbb9c1080bf2e40ff8b0e7cdf8e761fa20232ce141270ae8ab3a38e0f2ea3f16d7b9312003f0d8e7f9cd2e2bfa3beade52212413fc13ff49c108f02000db048800f6edcddff2e7017608c3182bade10dd4d1d7d22ae9468e1e212f2cf0ead2eda0c22997ed339df42aede732f4d7e930291846f02897141f21e1f1bc100504ca27cafdafe3bfcae7e0bd3188fe141febd6e4ec176506445dc65f09ebe9131bd900113602430240e7fc0a2b19cee2c654e131fcd002cf550de50929bd2b1b284c0db2ff0962010d1eecf1edfe7e3014fde5f8b324dd1bfa580c07e0ca1155ee1800
1	40	\\x020cf8d0a341f2190edcd64027fbbdc00c0006c60747f8131ca0ae13e1dbf57f10fcf0bddc2cec0725af1426281be5c9124ce111fe701be9c5d3ed4fed2401fdf5ea130bce2a4417593fd043c7f80d0503d7ee22f90239dac1e0e0ac796cb700d028e241dcf2e00f0f033f22fca2110adcf7d5c208216cf243260008931d1300e1b70e61ead9fb33d6120dd110a50c004033f3eb0f1be8c2526890e21b276dcbb9c1080bf2e40ff8b0e7cdf8e761fa20232ce141270ae8ab3a38e0f2ea3f16d7b9312003f0d8e7f9cd2e2bfa3beade52212413fc13ff49c108f02000db048800f6edcddff2e7017608c3182bade10dd4d1d7d22ae9468e1e212f2cf0ead2eda0c22997ed339df42aede732f4d7e930291846f02897141f21e1f1bc100504ca27cafdafe3bfcae7e0bd3188fe141febd6e4ec176506445dc65f09ebe9131bd900113602430240e7fc0a2b19cee2c654e131fcd002cf550de50929bd2b1b284c0db2ff0962010d1eecf1edfe7e3014fde5f8b324dd1bfa580c07e0ca1155ee1800
1	41	\\xee0c02fa2b06bb12fcc1fd470fdcb0c2d7073b1ebf080f052e1512f8e3f6de1ce2c630251c1711d13ce40bff8ff70bf43825e700c1351b2a1a1df048fc21e710401ecf2bf6cac008defe1418222bd319c6fa091ff910fd0516151bdd22f8e403ec1323f426fb13ddfed606d9d9dc041925275bf1bb49d2122b0530de150769001d3502e71e100801fdeff709f41cdf11fa35e8ed343418cf13d5300f16fbcbe937eb294acedfc6213df1dbd3fddf44f3190afdf6dcc9c80927ce3f10360c2e02bae809ca24fc09c10aebf50fcd03080fc7ccdacf681bfcfef9fad6d2edee0700dead09f3baf9c21ad64ce6fccd08edb530befef8e2022851120bf959100409aac9e61f291cf6e4f528f5faf5e926d3e7152b51f720390c1f433e161800e60d81e71548f4b618062b25110708bce1e0e1ead8ca4014ae10ff2903fcf9bc2d1300bd1d1726efb352df0ae93eb0050bdcfc1bd3ded10de020243a0230600ad80af91d04dd073326304cf60706fff0d8cbe8c9e30ee02f4926e00026f12e0a16320f
1	42	\\xfbf1fbe3065be24a0ffc0633cefdedc9efbcf21b0fd402d11cf7e6f2fae6fdb30531ff1a1e03ca1c04eb211b2b250de8380eeffe0a341d1423bef7ed1c19f313e304c8cbe3ff45fc1a07fdfff5c435f53a421d23defdf735d8ff0814bf3baeeee6f3ee1f1e215b39e101fd21dda605e2d6dacc06de03ec110e1b04e8dc1cdb00d6e1e30d32decf4aec25ddd809befee30862aa0921f212ee021be8222ef9e511e9d205fef6e131d4c41315013e2e2afa27c6e21d0a1ff4b81d2c03143ee2dce2f7f3fed03903ecd20107eb40f50402f657d8151b3117e5eaed06d3eb1007da0005f1b7cb24f6fed4e22438e235e40a03093aec1a34e8d93633f93ed04231adc1ea7118feba010b087f03f64310fae618b6dbe4ca52dd033f20e6fdfe1620dd09f724f727c8a9f8f2f7f5f81614d1fb0addab1ee41921581703120d3c28f5d800cbcc44d5fdc83fecdd1c250b0509371eed14fb09f6f563fa0026d646fb204cead4e5363b0b1e29e1edd0e41ecd06f339faec04eee8ddd9e30eebdf4f2544060e
1	43	\\xf0f9cef0f606d3cfb9c64f7634f0f60119ee18e8d702ddebf11cfcf3def7ebf9191b1bef1e38fce6f30ddd1cfab5d5e7f9f7e8f00847e9ec0f271b1b0e3702ff183d0f1b0ecfcc0f04342cea17fd3ce1d0df0618fa0ef43836f011e8c2e7b99a212f071c2b130bc2bcdf361e27fb20fff6f8c63c27121cebeff5ffd7eff43100e7e4f90c2ddbe61afa1cd11203223c38150b2a20fd8110175f420a08261419fcf903f52ac10bf6ca1cebfbeb16d700fc1b3fc42ed3f3e702091640f2f40e21ff20c8fdf4d900ed0e36df0320d828fd0013ce1c13360016e4af49d91eaff91600e7b6ebf1bfdc0b16ca1fe9efd7f54500e91af0311507d542e535db25071606edf22dc70d0c2ef5fc1c3ea7f3dffafc01d0062823e7ecde38fc01b117f4b90cf3f1d05c3eec0c2ded2308fc0d151bc1ec17b806473d07f707ffe00516e8eefe00e802fed7e4f53c17c7022497ad1710f824f1ec12f1f80d2900ff0d3723dd141c11ee09bc54ebe1200eae98e41ec8ffee092c14ec13f023ce35c8403d30f4fff9
1	44	\\xf5faceeafa07cfd4c3c145772aeff10b23e410e7e201ddecef19f7fedcf9edf51b1919eb193a01ecf707da14f7c3d9eb02f5f8f70740ece0102a191b0f3605f9153dff1e1ac5d00c0a3236ee17f535e8cce00a11f40bf23430ee12ebd0f0c2951d2404192e0d08bcc8e2301f24f61bfdf901c7341a0d1de9f5fc03d2eef02500e3e7f4052de0dd190619da110722422d130e271fef81141562450605221414fb03fff330c106f6cf26eb0bf30ed8ff031441c92cddffe0fc08033deaf91321001bc709f4e5fbf31236e0fa22da2903fb12d41f0b270b17e6b24bd41aacf92000eac4f1f7cfe40611d92ceaedd8fb41faee21f424170adb3bde36d41bff1402ecfe30c4091326f3f21941b2efd2f10104db052326f0efd734f602b516fbcd09f3ffd15a32e81232f72808f509141fc1e61cb00d474003fd07f4df0718e4ef0200e60effd8e7f33c1fcbfa1d9fad0b19f520f0ee16effc0824fbfe0b3a22ea162012f30bc443efe42513a99be621d3fbf4ff2c0dec1ce722cc32d1403a2cf5fd00
1	45	\\x0814c5ede709ffc4c8e25a4736eeecfd0abf13e4defd01c1f5280cece2150ef31a3017bf2b3812f2d1f6e94bdbc0cde81cce09eb042beed3fd1c3313132d0fff120b0f3114f1e3100c242ae1fe0a4bf1e4fcef200209ec22fde2eccdb1f5d7c411fdd9130b0e2dd3aece1a3837f423f4feefcd342f122a01cef4f6e5fcf814000139be1222d8cb01001dcefed1093f1901101318e0810907683711f9281efcfffbf5ff1edb13f3b90cf3eaeb3ee2f413ff3bcd26f0f0f8d7311455f6e213131f18b60804e638dbe821f3f534e335caf20ce4332b1bfc2cc2a74fe147b30c0f00fad5fadec3c60be6e8061bd7f6f73615110bfd1f0f28f019d63aec2fff17e2cd2e42dd014820e9fc4f40b928f0cd18f0c3dd3218c4f2ea550917dd15dcd22203ebcf471ef00d1efc322308121332bedbf2d5f61735fe06eceaeae70eeafedb00c510d7d8f1f22f12e4f937d68a4a0f1cd8f3ed18edee1b28f807fb1a22eef523f9f4c9d919e6d620f8caa5edf8e616181c201cdc2cd10ff53abb381e25020dea
1	46	\\x1312d3eaeb0df9ced0e24b482cf3f4040bc60ee3e6f9f3cafa2403fadd1208ef14330ec7273314f1d3f0e932eaccd9ed2cdb0fef0a20ebcff81f2c100e290dfc12060b2915ede618102321e606014402e000f51b0301ed1cffe0f0dcb9fce2c411f7d61a14082cd7b7d619352bed14f504fbcb29240c23ffd3f5f7eafdfc0f00f93dce061adfcc050915d1fee00e400ffd1a1312d7810a0b58370e001e1bfa0001f3f81fe40df1c414fdf4fb36ecf61bf638d126f0f1f9e02d0a3df3e714122113ba1611eb36e5ed23f2f52dea34e0f00bda2f1b120029d7b33cdc3ec20d1300f9ddfde7d3d10ef0ef0e14d2fb002b0a1614fb19062af610e039da2bee1be8cd2e3ce0f94217eeff373ac223ecd41ef3cfe62814c9f4e03d0011d81ce1df1502f4d14219f41b1eff342203121336c6d8fbc7fb17320208e1e2e8f20ae2ffe000d318e3e3f0f32e0eeaf92cdba2390d10e4f7e61ceaf61528ff0bf71822f8ef1bf4f0cee516e6dd19fdceabebf9e2120d17221bdc2cd30ff333c42d2421fe09ea
1	47	\\xdd0da1d7dd0cd1bbbee86d424bfbb613f1e2200fc8edebe9bf35f8ebdef402c43c3a11db680ce1feede4e32de1a7e1bf06d8cdfee526f5d40d1f222f1d400214271b1a440cfae7ef06322bd9fd214beab201f239e723fc05e7c600b8c205cfc100f7f413311301cac4da102d17f23205eccfd94604223a0fcef00408fdf30800d043d82200feb1480528c51de02f282e05dfebe5cd813e0963501ff13b21ff112901ea41f719eaea39e1f5e430e017f0d04fc723fcf8d4c01a1352f6d1212d350ce91703e410b2fa19e1f140c41012d6ddc63b3a3e214ccec94bda2cb3f4500026d9c8d4cbb301d3f10a07d2f212521aee180b2e1542dc21ea43f11d0928ecda0f3f9e245d40f0e4055dba1ee8dfeee3ce07e225c5f0b84fc448de26efd0f8d8facf7004f101541c3105e53eed0fdddafcb310471f0c47f5ecce0212f3eede00e7feb9c4110ae935c7d765d58d5d120df0f4d82fd4043252fedb0f2e23d0071dfe09e3e93818e6ea1fa18ced12dd2308021f0cfc04dd10cf1fea1d291a060fc3
1	48	\\xeb09afd7e20fd4ced7e8623b3afcc012f5df1404cbedf1e9c12ff2f7e0f306cb34390ee25819ef04f4d9de1fe5c0e1d224e3d503f11ffed314291c281d38000a211e0f3815eceaf1072d27e7fa093ef7a706f43de523f400ecc20bbdbd05d9c903f7ee153510fbcfd1d6122618eb2c02eee6d940ff19320ae1f60408fcf00700d543e41400f8b2450e2cca1bed221e27f9f4e9edc5813a08524f24f9361bfc0f2204ea3cfd11e8e534e704f432e90ffad347d31c0bf7d9c51dfe38f3da1f2b370be42410ee18c7041fe6e13dd41317d7e8c53a252f1d44dece41d52fc5f74c001bd9ced8dec000e1f7170ed4ef1a5013f925072afc37dc1eeb41dc13f32befd70043ad205636f2e4fd58d119e4daf5e8dc0ce11dc9f2ad4fc940d727f3dcf1dffad96904ed0f4d18330de938f71ad3db03b1033a19053df8e5ce0709e0f8dc00ef0ecec81508f42bc6d94dd7a74c11feebe7da2cda032045fddc0d331cdd0d1afb06eef52f10ecef1aa991eb08d81d0506200bf614e20dce20ea19241a0512cc
1	49	\\x0b180dcb4ed8f0defe00fef503fbf63afaec0bd21dff2a34e0e8241500cdea36e6cfcaf43632f926f508f7d4fad0d7e0081d12e0e2f716e1b502171bf563e91a290834f7f239dfe40824e7c837ca1603cd051b1cee15e50d1cb628c234240126e7dbd35ff1cf0ce3da10f5eefa0f0714182fbadae9f8c91d1afe3d46c0d6fb004fd217deefd62536ca013104f0f3290b29fc16f9f414f10349513a040c41e1edd605f700c604eba2ed1fd9f21d2e2308ec03e10ae833dff2f1ce04f809ed0105f0f2b8f01cfddceb0a25f9810f231b113ee909f413fa3307ca25fdfb57c9a200fae8f221120a113210fd2217d0c16a0b18d6c4f1fc23dbeffcf4dff8fe1ae212bccccfeb1d1adced0226d126e326c8e831ee00e615a014ee0903d102ecdfb9113211c9402eee0106f5f5d7e8e1fe101c17f8ff242cee20290b1ced02292d0b00e3c6121ab0105915ee12365aed4a24003327cf11033acc00fd08fc1d2111cf08f41dfc0ec810f6140e26ea160eed13ef06eddd0ce40a28d210c33ad07d030a38
1	50	\\xefe907063fbce7e71cf41470d313d8e1e9f9ded1e9ae13c52a19d0ec0cd80a2f0cfe2d27e3fa0009f0f3040903f81bf11c0eeffcbbe11e112413d63a2ffcda0e09ff25d231cbef10e727f90418e926bff2f330fd5d0a36f4deddefee0716d9f523ffc23730e8f21b37182241d5230d2ecf09dbbaf1001801242ed3d40eca1300dce2feb510ed2014e2e64bf1ca28e929f0381ccdfbfbe0fcd23d24050517030e14d7d82e2ff316ec100000d9db102eff0a1033faf2fee90f15fd000c0efd17dde42f2e51f01af6e53ddacad5fdffc23140eceee2d5b14cebeb35ec1c3f0dd40016f6c73af0fad630a5fb01e6a3db13ff23e2cc0de6120c48f1021aebdbe91eebbdbb30f8ecf4fc3c0d02f908fac3120d165710d20ec60119cd1f53f204b981df1707c6fde641282a15eff9e1284f1cafd919e300f036d70c01fbfd130e3208000d1a2312fce4ef441bfb73f2e41d05ed2fe2fbe1a90a23e6ec1e304a16150a0ef9be4cf8f3eef9f0f0f61f0fd6e42a16e604f0cae60e27d048073749190bc40e
1	51	\\xeff01af943a4d5c82afc237fcf13dee8eadad7f7dcc008c52a1ecbc403d1f4280d00351fe903fe06f3dff41109fd24f9f8feecf4dbd01d001823da3d31fedb131e0e29c942bd0422d632060a35e439a3fef83aed4bfa2305e5edeb070b16c7ec2114cf2c1bf10a1136251433cb1b070fd503d3c6ef021e061b31d7af17ed0b00dff6fcc208dd210df3e638fad52bf8190f2512de040dd8f3d43e21f3fa10040c24ead63544060fef120515e3d10e150ef82632ffff09f41f28ec000c231119e1e23136430123f3ee3bcadbc5f304c03c3df8ece4d4ca33fdf145002f2e02e70008f2bb54f80bd0369ff4f3e3b3da0d0534dedf05f0121138f60b12deeff129f0babc37fecff7f91ef7141d1e07c5eff5075727c40bd8001eb81e5af715b282d90c1fe105e92a321d0ff6f701243f0cb7dd0be2ffe62cc415f3012002f33fff001a1b090f03f2f45426fb6e03e00216f217d2f4e8a71620c7e4232636100ffc20f3b254effdebf9f7ece718f7d2db2326e5f7e6c2d01212d140fd3d4026e8c015
1	52	\\xf7c91ecd440ee3efc9d51d03dd12255227dfeac21f1d2931def9120529becb1bebd9171f224bef34f8fc01d6feef01ef291727e2ec131b08bcea092f1b43cdf419f9360cd2e6c3ce092cf9fb34e20807dc462d3cea16d60f4bcb37e2121a03180bf8aa45eebc13c3e811d6131002181c193cd4e510e31de100ff5c23df0dd80051ee19e3f1e80532c91112e9fcc2fcef09fd9bf4f0e5f6173d28390d1d1aeac702e9d21de3fad481f53efc1e212312ef2bfdaae4f509d5f2c2070df745d820de01b6c5e6f6f3cdff655401bade0a05f956c9f84224eb0af5e109c0fd24d2b4001ecf1539210038283b13cc27b9bc291cf1ffddece51e23d2f715110cce2de0f0c50391ee0517b6f6f3f1d048e41cb9cd05171fd93de4fbfd05d09fe3db00c61b290bed241bd807000aed13e61fba11f31fd8f81611e54d782100df251328160002ced60ca91c213cff2e10590c1621c8313dc9f4064b13123d2fed4507ef23e41b0c1f01b1ffe9fe0bcb0f2817d126180ac6f5edfce0f8dafeb332e74117f733
1	53	\\x272e28042cd007e9181a0c26f2dfef0d08daebf5e3d9dd30fc0d1e061106ff1214fc0be9c6f8f8190d00203bdc2904dd441b3ef425fc361a21cff2091213c40c02e7e41cec54f8160a1011e9dacff338e9b406ebd30a22f8eef3be001b2ad916c2eace47eef30a4501f3f527f0e0e029274300021f16fb151d1deb29eddafb00e2111929110925f1fa125919cbf130cd2b0802cb26e9d026f6e2f6dbe916dd01e410d5e8d016eefbd714e914eb18fae1f11823f001eec0e323c70df2ee2df1ebe23a1f01e0eae5feebd5badbf4fee6ecf00517d938d800ebe519090337f2d20003dd032fdf18da31e0151a00d0fc1b0000f2df2804d70115e4fe092df30f05e6e0e8f402eb3d191403dc0d09ddfd15c90420f8c2324401170827f2c23be0c205f81002422f02fc3de812d21efae4f73681f5db0540c0f311fe1803f859cded00cacb390c17fe34ea074f240e0b0f1c230619f031c10ce6ea361cfb1b181013f6d2ee05022d04f7f6e517011415fc2516f0092111024dfe06fe2fe5f81e29b417
1	54	\\x3227230022cdf0f1201f072ff3dc0022fdebdeebf5d0db2cfcfa1e030c110106150703e8cdfb08230d003044eb390eda5a1b40e928063c1f1ed3f7041118d6fe0dddde18f940eb1f1b160fe3dcc7fa3ce4b40cf3d3fc3203eaeac8061a14d118beddbe44ede20b41f805f72ef2d9db32154101f71011fa151a1ceb31f6d5ed00d60a11220d182af3fcf94d12cded30bc322207bb0cf9cc30ebeaf2dcda17dcfdde18e5f0dc17e7f3e61ce41be214f7e3f4152ae807fbd3e922b907f2dc30fa03e0442a0ee0f1ea02f3d7b7dbee05e1fcf40220be3ad3ffefde1dfe0055ecc5000ae11a1fd70fe23be71d24f3d2f91aff0e01e32efed0fe0feb00fb29e2190bdff2e5f9f6f33c2117f5e30c0fddfb1ad1070bf5d33a430a160130fbb42aeeba01070f013e10fcea23e10fe42600e7f52c81f3ed0a3cbcfd0df81418f766c9f800c5e13eff110323ee0b5e2c131513171e0bfff732bb0eeaf12c15fa191c0715f8c7f1030b39f7f004e20df5160bf72c11edf719060a52fb08002bd3ef1028b115
1	55	\\x0018fbf201eefaf324211d21102e24f1db2e1805b0ec151a33c42d0debe0fb2cfe17ec24000ef9fd07f72b06d92303f5f2f740f2f614e81917f6282a2134d0f316222112062ef1d0ddb81b07d6111dcda3b9dff1121a1213380cf8e251c3080decfee4320905f9ed2f0e14cd11ebed290e040935da17f2e12707df06b0f10b00214be1f20f0b0bf2e20c27131e1ceb09c701f72e0a01eaf928f2fe24e8f401f8120f0cf7f3f008db0621b1ff3c3431d76410111ad701e4f224f9c5f8fc010deeab19f21d0aeddcf6d5f3d5f617571f24cbecd7063b2b27efd2131a2150210e00dcd9f82dcbf6dfdf04133203f0f22da8021cff1206221e1f0afe0808d5e12511c3ea07bafb22f1220dea0637e3012601ec43f5f922baea2af41610ecf60620f9eade0522ef3401e8cb0cf4ebd6bbf8e1a331bd101fbedaef2a05ed0510e1db00fb2c03ff160bf9e9091d100dd8da14d2e8fac5f6ba02f50ac602657fec0e16effdf9f30328e83e1ad9f51b1e8f24edfe0adcf8e90c3f1d240f0031d522e2ece6
1	56	\\xcae5cfd1e2efe6efd0ab2445c8e2ffd95aef20e71644cdeab0c91014e5f7e619360f0bf65f060ae510f2ea2818e3e3112038f5f63d1eeaf723293a143bf01809d626f1e1d0b1ea1c21ef145603b71121bcace441d004d8f508d195f7b503c915fae7f011252fccdaedd1c1271a00ebec2a03bc09ec0b122c2924f7fde6056000d8143ce8540d21eb0c5001400ccb9203e307e3d3e0d9f7df427d13185d15310a051714d60423e3d0e2e2cb02e5d3dee2591ed009c15c1f93133cbf9c2d3911cd0bd9dbe8010e13382c3be34a055e0d10c902f64d2adfc5001606be340c05e500cf1215f8c7df09071710e01a2c290419092911e3dd243d27e0ef4202ede41beefd4bc50e425803e314ead9f5b7f622e2faf9192b0b13fd7e43f3f7e332ecfde2252907da3f040919014fed2bdac1f5de06c4f50f2e300afa40d9d52893d0e00021e11cf8dc03231fba181411effe2dcd29d40e12e3e724fedeb31c2e1fbf090fddeddbf48105fc1e0018b5ff0c1718091700bfd932001c1004d0043cd14cf8e5
1	57	\\xd5e4c6ccdff4e0f6d1bd2a4bd1eb01ea5ae128e7173ed3ddb0dd041bf2eede21270cf3ee630907e41ef2ea261ddfee12242eeeef4021f301182d37173ff10e12e01feadcd5b1e02624fb235809bc0f15c5a2e337d4fbccf406c99500bf05c617f3e9f30c2a2bc6d4eebfbd341ff9f0ea25f5c316f70d10321f2be7f9d8fe6000dc1434ed55060ee50f5800280fdea7f8ef06f3dbdfe904d3517f1c0d5b1e3b06fe1c0dd2fe20e9c6e6ecc307e5bce1e6681ad70cbf701b9f1949ccb9293a15cd0ce6d8e7fc171938373fdf4b065a0e15c402f4612fd8c1f91316bb4105fced00c92407f6bed8050a0c23ee18492d0a0bfd2714e1de1d4120eeec3a03e8e61401ed3ed413495702e21aefdbfeb5f524dceef01a1e0c1efc7d36e9ffdf35ebebe41f3408f02b06fe0df656dd39d3c5f8dcf5c9fc09312d07fa2dc4df2c86d2e10010e521f4db062627b9170a0ae8f741df29d5090de9e92cfddfb6162020bd1210cfe9d6f387fcf52b0709b20c11151d0d1cefc7de31f41e0ef9c3fd41cf51f6e6
1	58	\\x18f851e32b16e1d3f4341545c2172ce3c3ddd2270f03f94a2f0fbcf109ecd42804ff2edb242b2c2119f12236d6e9dd02fd0ff4e2dd03241bf3142b23ebe8c4181b0fe414edd7ce0806f2f31411030d0d02d5ddf3b0f70d20e1e7f803472dbfd9f50fe0673d11cdb2efe4e01acbdbee49d2cc031dea3a1100220d2de6da262f00efd9e7ce1bb4d0fdfab9d5c7c9d00bae1e65ee2107d609170dc0f1fd1a07f5387cf00b21f01febd01bf4adf53c1413e52dcb032d2affefe62dcd35f5ff1e08e6de1d00fffb1ddc08dbdd46e3e9132e1b4a0815c0361001360a09c2da0e076200ede0c30a18ffc75e022bc524b2fe059e57d42233fce1db0441261f2a05ffeab7a0f8f90ba618db29caf3d924f51b1b4ce5fce510ff1222d5e0e4a439e0edd4cf23f0ff4be22ecce5e4a8a81dcc26ec3cc4eef03a0dde15f64e2722f5dc57f0004de6f1133b00f8ee313d3ed2e61a0ee9f261e6d8deb97ffb44e604330a4efd04e7f42ee815390e1f0fcc3a1ae016f4110ddd10f6fa1720310ceb02cbdbd2212c
1	59	\\x000920ea3eea07e12e3c572be5db1b0fb6e5eb3b1733f035320094131801272fe6f63afd0342340a2a1a0441ecf2c2f4b409dbffd8222202d2dbf13607d0b1122611f606f4d7201109e0e7f70e3411f61bc8ecc3b0f635d4e416e3df7f45c4e403f2f37108ecc7c6c9fdf5241b08e818b0b6f705f0143effef1c07bbbdfdfc000befc8d328f3bdd6f6ee0db5c6f43ecb075b022be3e8f4101007bef52511e24040c90b16ccd609bbef0cba003f1ff9bf1f0403f745eacbda13e62a0bcc2113cf2e2e4025deebb3f8d30b59e0c819391ac0fae004fb0e0401472f0014c6fb2b00f5dc9ee910ddd07afa11c91b991b32c354f8173b06ede82f3afb32241ce4f1dd9ce41602d8000a1bcc19ef48ffec4025010c0cfee1d5ccdce102c906f11117da1608d83ab83c061addcd0807c808fde1f41dff392bc624cb13bf0aecf55ed2001c17e60f40490de21a1e0918bf2ffad7dc59dcdeab016ae044d121fe1e1f5d16f30f660d0e232b15f4062d2de605dee901b821d8e309130f02ff13dd22c6614c
1	60	\\xc020b5fdd809d2ffc9dd414611cff3f0e0df1f1b28f8f402062aea0a0f0726034d3f50e635fc19f8d9dee847e7cfa6fde7e1f1f0ebbf34f24418fdf2ee06c1220a29c312d8e7cf141b2e20daee031424effe177f2106270c18ffebf2ef03ab1dffd7dd31cce82dccfdda18f826d9fff6e5c70d09e3f73cbee7ebafdbbcf62200ee19da1e2820e0e4fffdfd05ef44f41c403ec71b0aab2008f67505f73b10070607e1f50be1f30407ccfd00f936e205352846041efb3bffc71dff2dcb140f492b32ed13de1802eef603e1ff2d22dae6dfebece6dc05fe17fae134e2c3ec1527001bead3c5cfe93f01053703fbe7133f14f15a0e06fc02fd663220fa04020ce9f5ea401ff62828fd1a2821f44402e308d8f00a17d5eee5ca39de08e91eecd615f3d7e81de4f3051e1803fb1b1ccc10b8fb0e0cef0ff0d028bfd4df0a40421ee500e70729bb2df32cc8e8ec4bb0ed161b0b03c0d722dfdf1f17ddbf1a551af73829ff2dddfe12f7f1ee011ca4f029d83fc5e811ec090228d5cafcfb1629d43d44da
1	61	\\xdbe2d8970dceb01096cc2a17e2fa09f243c1393809c00e9df5ee2d2722e3e90dff0d3b023bf1bdef2ee50c3cf8cc26ec36f8ddd729dd06a4041815112014eb290317190612add115eafdd064fceadbffffdea5f3fe2bed22f7cdbf16f719b3f114eecd3cf8fefc15e6d30b3f12d0f4fcec0a11e8d50e0200fce2fafd2a221b0037fc11f34fcaf61cdf3011e6d338e4a3eef4f0f1f8c526d01066e0397319fcf8ede4193cfce70d2dd2daeabc1dd2ffed36fee5fff829ffd82425fa4af913970ecb0d08d71036eef40733f75ee14fd247db1dc3353af51a010df7de451fddc100c51bdb15d7e43704c9f0e403481de4d9fa0732f8005f60d9fbe92e50edd72922d502213b5a4a04ca4cf4b626f919c9cff304220a25f511080e1729302c0d9abe1044f141dc090403092aca2581091a0a00df0ff4185a180f32d2f137f340f40021334ef2cfea419c05f81dbec3385f0af422dc10db2532e00add21fffdc1eb24cae1f609ca4642f7e1e0b8e1eef8d8c9061223fbecd658fbea14cc610d3d0e07
1	62	\\xd838b0e3b0d1d0192100133af910c9d239a32a57183ee0f740e092dddedf3a1006eb24142cf842e51fcaebe5f8e3fd0b0b3cb208f9501de233d5d0e8910fbf2ddf450530bdc7ff0927353fc62fe5c3c8331124fc1a0c291d1b02e90b0afbd00829ec781255e223fba3ca15ef020ccfb30cbab519f4fa26c7c237d8ffdef76f00b9ecf8fb44112f1d259bb41e0b558728c572df43bcce084207360008e00546252912ea3fd8f520eeec0afb1f921f0ae05d01f305f0fa23fa29ebefc4103019fae2c5d30857d9dd1b13cc342df2f01801e7ed340f4f57f0fb0903dfe4cd256e00ec16ca37f14e11210e29d1f281d90a9d45111df3d80c2c5a030c03ddfa15f108d756f3e8023b311f1b242f0a00cbf0d21514c21fd603a8511be03aeeddfd20bc0dfb25dd44160abd00cf52071adae1e605f40235f1dc0796fefb075b4ce9c8000c181c200fdb1334dfe721a113af2cfc2cb5a8cde505e208f9e4f83d18e5af3c0f01ecf538f9ee1038dde2eb3a34a7c7ebdc17f71730c3c81fc0712116f34e06
1	63	\\x480501171216dcea494c0deadf1b32c60d1e0934c6fe31f917d900d801e3f97f3630d945fa2d0ef0e4135d2fe7fdfdbbf1ddf501de2efb0cdc260f20e90fc9f123f4164ddf3fe903b42104ddf50c0db9d3bcd213ecdafb0fece51ce25ad7f80df129e2340818ba33d707f1dcf8f6dd4402fe3d19021a2b1d1bf1fd04c3e2ff0035ebec120837eefd20172208ec2600c8e262b21dfe18052365d64003e2fee00af110081f01fb27c2c21c05ec270a33fb16401c0a09dc13173616d019ff52cac50a2bb50b41e6b51fd002e60fe901ebf8f7e5dbf92d0a45f805e9ebe14e131900e4a1bc492b02dfd01cfcdfdcf7194ab9fae4fb15064eecfc08fdfff2bb03eaec9ee3e1bece2dd83319ed0e2ed004df1c111db902fbb72ebffce201faff342e29fe08e745d2011be5ffe616f2ecd002fd01ffbf04fd23c0f72de2d3d64ecdba00f6f013171119b80efc44072aff2817e22bc0c21b340eed1cdc2f2b52f80a0513cbe3330228131402d7c91a1f1114ebf305e0d9d31e1b23560f23f8ed2f22e2f2
1	64	\\xdd3bcad9ddb633fe432a18f9f104eafdea140d250bd0f728ff12edee05dcd41cf1e6f5fd2a3b01e3f7ec03de01f6fc2a1712250fd921ff1338fefc08f71fdcf628f51202ca1e200006e10cfd2fe20febe6fd23f701dd41e156e4132316c1ef0dd51215154a210bf120ede8131a092d170f1be61de5f6fd06251bd704a9153b00ae0028bef417f130e7140f0be125e2efec112ae0f4e905eb1727fb0b3802411412f3203a1e0f2de8f3030309b2224c2e0412faf9c40ebadc16e0eee5120c0e18b0580724e920eaf53a03e1ee2ff307f6e6f4050c0bf900f011ec21f2330ed000ad04e911eff1030c24fad011c8260bf0dc28eceae0fd0a6cf825f0dc22fb0cbefcebdbaa20eefe07e9f9f10fffe5163b2efbfddffa1da27ff32c15cab9fd0d2411040506f80f18462a9cdf3c00c011e2fef50dd9dbd710e4d027ed1505ddcb0006e90a0f08015f20d727210fa0cfecf40ad5ce0107260ae5e0033e51fafa09fdf01f1713001c22fee5ded31005f4b61225ee02fce5fc10e0eb0fec0b19b032ef
1	65	\\xf3bb08f50ff9ee00e918e84cbc0b2108e6c6fc19ba21fa190220ebb40a042011f720ee00fed7eee8e8d4ce7f27f1ffe52938d7af1e140bfdfbf30c41e907ac4f2a0414e102e6e701df0c0c1b070f43f311c321f5141e0b17e000e622262ac5ecfcdff85acd0ef5dc0aec1f23f7e5f3fe20e03415f8432c283c08e010e917cd00bce9042cee0efb06e8e8eceeb20031c8283213f415bfeeec3d230412fa2cecffef2ef4f6e0eaeed4ef03ab0a41c460fa1efae3f50c0efa2ad6dfcae8150a13c9b82120070406051c26efcbf809ca331a200efae83d152be3f8f6c3f6094bf300f2b5b1ece8b8f446cf3b1522230c00f72be7f80decf3f6eef30b1f111ff72ccceaf42306fef01e032ef0f4053a294b13fcda0edd27eaeae5d238fac909040d1d26f11422ff2bff04a1fdf40de7ed27e2be3de61036d12f1efb04ef1d033105002c0631f445102a21063bf240082d1910fde90dc9010232f4f7dece2ef6f20918e5ca0616f71d2e24f2ff100b03fc23012ac31cf2b8e412f0db18e9f421d2e2ff
1	66	\\x24fef3242febcecd18e816222cd1f9dcc6082dcc10082cd2c2fbbebf19e71507147ff22fc3fbdff41e2601f6fd00cffe3dceb9d6d1111e3a02fb25f52df8010462011eb01da958f6da1c0a3c01f2f613b7c2e605f201ec8f38eb06e9cedae9f9274208020ffd2309de13f90612e3e1e9300ee0e80cf0e76dfe08d8cfe8e9f1002ccf0e07e1180517b300d603e0fc28ed36ebf6f123daf8d61cfce5d82006d514c946fb44004bd0ddb80618b7fbdfbb01072d082fef073c5e2a2aeb463fd8fef80e18f8f6373f2809420c06b7caedf0f1dcbc053441e3f6c6f9fd3f26faccf900c7da091d10d8e1b8ca5e09100e09e0535317092fc125ce18ecf83217cd030c04b115f504cbfe0f2f1408f20f0ddbe942f807f41d21ea03f2f471feec33f1ca36e9dc060ff4fcec201df3ec2ae1fff411be36ec14f909e84ebd0015e8d1f2f800c925042e4528591fe3030015fa1e5aab06dcda04eb1c0644f5f7f714e7240018ccf715f91214c9233a1c0503d63421d846e30ddbe6f343f51ed814fd1ae2faff
1	67	\\xe612cf09e4e83ef2f6ef43ec1f05ef0362fce2edeb14db19ed50ea0307bdd92bfd2d1e2713f521ea0ff0f7e6de0bebe52c1af9fcfa330713000ce2cb48eb230b25e6db1ae7d9150cda4727000acb432be322d1f5b005003cdbc308caf3f4cbd6e4041320265b0cd9abaff10d0cfeef0dd9f3cd12edd6f2d5291bfa27ebf21600ece40dff48d4ea11084ac934dbda23eae9f51ad0d326f11151310add1e272d38cb10d8e9d5d4e3c0ec17d915cf2208fa24faebf424fde5a524e51a2dfd1efe29f5eb05031731101920fc00142c11b8c0f2e53007e3fe13e1ef0ebf22eb32f0001bd5d71b16ed25fbf514dfe70c1479132cc6092ec3ebbeedc42aeabff51001c4043ac4f1250c0cd90f08c951f8c300ea41daf103e7dcda6900f51319e00f160abd1b1de3e306351df20106e50af4150c0bd10e391dee1f5fe6e6fa04be1cdd00b8e71bf40cbf5b7ff31a0adf9d2c1efae516ebddfb073eddea0ddc132cfc221bfa0e01f72e28fcefeeebdc303d24edb61e0cf3f6192816ee1adafc1546e82e37
1	68	\\x091c125cf904e4c5adf516f4ef110b0325c7e7ffc907b029df3019f7f7cb9727e4383d2728ec4efa0be5e53ebfa2f707565bf2d313192122d7e249e8080b05eaf8f4e118f102d93b073e261504b51714c4e9c000a9ffe97ffadc27dfece898cbc30326234d4f14e6a7c9cefcbabc023402e7ad75dae2e9c83bec4615cc1f3800c0cdfb1946bff5c410deb124efc8eac62c1511e6e2c7b9fc210a13df52132f35232f0314e106cdbff1e1fe2c0e420dc941e5e30bfafa0bd53fbf1910110c2efe0306edd7fb273b2d43ec3104132b05fa0319211514d3dd29fbf6ad10f30711002ce9d3ffec15230ef105ef31d11146f959fd1f2df5f1c606253e1206fa17f2d70a3fe900005b120cf2f9ea1fd1fe080d1feac117e2c8fb42f8d8fa56f2de0d069ee813fbf71403edf12fbedd0d2dde2bebdaf441e5f5282d21111ce7c5fae900f3d124f709a13537162417c4bc18d223ecf70da706c8541b0d27e00e3e17f929f5ed0ecc0a0ad31ae8ccdbda4925dfe92206f9e03f211a1605de3b001201f21d
1	69	\\xab0ff3eedfdf5befc3064aeced0412f14f17ebffe328f710ed31debf0bdb1d560942db3c331419cc06e6f013e3f30d23ee09f2f8cf0cefef2719ffe21a22ee4dedc3f1f0def81dfedd4820fe03b10839f410e94e0901e12fd8d4f9d2182ac0f10418f830f51ec6f3e4e3ccba120dd205d0c8d0f3d218f13112feeeeaeff86200f70f09123fd6f80ce12ee305f8130a0a22e130c8f6f7f4f8373f11ef3b350d1fdf55d906ccabce03d6fcaf0dd1ef0f173f3718e02205ded721f4f1000f01160946c6f4cadd102929f60827264e0fc8d8bc08f9dc181703f8f215f6e4f50fd600c50bcf3bfdf3280dfa379df13df44c103b080807f3dbb7e9e7fb12d1f6072ff0ef20dd2e00501100ca0b012ae9c8fd2941072923fc18fe7fd0ed3cdb060a0608f708fcdfe4ed2ff7d5e505db0403013b3dddf02bf6de0f3725f00956defae600f6b400030415171cd2030ef5ca023ce12de5cce5160a29dad810f3f427edf71edfe6cc0f12110e282d08f1470a2cef94f4f3f4fef54106fa10d91621f618221e
1	70	\\xe0f8f921f201fee1ddf03fe4ed07ff064b07fec1cc05d7e7e70f06f3f2d9fb2d204f1e2518034be32be4df18c6a81715131cf8f7fa1af200ee2408c520fcf30cfde8f5eedbe2f703cf270d030ebe0e15f101d134bbed002802032cb8c808b8f8f6550c27080ae7dfadd3c7eced09fa13daffee31d212e0151ef8ef0cf70a2e00f42e083e61e20701ef0bc628dff8d8000a13fff1e9dad72620220aea4b2d013c0f44f01bace0cfefdf25f517d8eaeaff671414f2091323ae48d6112a0724f74238b903eff84530362416f1231d3d02caf41b0fe611dce921180ad5faed12eb00de08d802fe073102120bcd051d253df53edc010306fcaa35fd05dc1ad223ff09034eca24e57f160aedebe91fd1b02ed224f2ee40ef08c25fd8ff32d9f31f42fed2f318d0e7fe1bf2f1fcfacef405e519eed90c400e27121c26f30e01d3ddf000c8cafb1ef7fa2a53f21f1bdad318230d0a08cdcce90e3f12e118d9eb1320f42ee6e2ffcc1effe925e316ce023602f2e30a0428e9133105dee8e9120ffee847ed
1	71	\\x16f7f7190ef1cff530241d24cfc7bcbd05d9caf8e01af30b19f6b0dbe8bfcb310c29271f4be033e82f101225090300151a169916b6dd0b1223f2f00ddddbef04f0181423dcea0002b81fe1deffd3f4c3ccf0d3270d0341f1ec0827fb191af33c2d2ef21b14412af6cbd42317d104e91cede2ea07f8f3f5260d0df5faf5243300d3ed0cc8e9fb06f1dcf4d314ef17f3c7272414273db6ed00180ef904151215f9e3c0fccc24ec10ddbf14f7f7e138db06423adaff091215c744e21321022614382405d9f405cff9f533e137f3d40410cad1101301f819f41a042be51407f3fe00e7db050d0000b7291e23f5effdfe26057ff145ec0b43fe3aef3ff725d6e10020e509d20ad22ced2d2a11f3c3e6f2f8e61d3d341a11eb082ff7e91fe10e1901e92c1041042f0e08de030e0611c8fce5120c350f30e305e6f21e1cf5d5f727f600009d27242ae4dd4d0d0311edc5dc1def07d6b89f031222e20b0d360c3acdea16f7efe903fe132113e106f31bfed5b1f230e0f7db1631e4040e0608111ceaee1a
1	72	\\x0513fd2e37daaaf81f0c3d1bf0c7e5cff4deb2f0f62708ea1bfca4d633c4ce46e72424261bf33fed354718fdf0fe02f617e5cd289ac51d0df8f20522cbc902f72ee6f402e0f7ff10c9ebf2dd15e2d4c6dc00cbf50ce531e3e60d24ed3324f02c4042f40a2a421bfec3d10214c613e32700e1a91edbd1fe1e11114116e1405d00dacaf0c5fb10f500150dda1cca2607e4312627422ccadbe211100c24ec12f80716e224f21adfeaf2d437f3dadc1dd3042b2fe92b2df423be3cf2f93dce14fa1e2b12f123fce1151231c27ae7fc1b03ccd61febfd0e2f0a230c2cf12317dbf200f7f6fcf0290ce421f42ff8f308e12a1e7d0753ed203a0748e739e621d6f232fed7f6ca17ae431d25fde4ddf7f0d8efe12a462d29dce706f6efeef9e609f617d01b2324f8262cf7e0012be313d7081418de3f0beaefe502e52d5012e52735ff0000c71935fff2eb460f1bf70acb0e16df0ec2bc81eb2408caf0ec28fa37afddf4d108e0e9f9000ff7c00d0113f5e1a5cf24ea16d3ee1c2ce6f5ea27fffbccf125
1	73	\\xf306a1ee21312c3016fb08303005de55ee1c37252317281adaf7e7eedad62e60e4fa7f55c715e8edf72e1624ed0421ebfcf8b6bab51fe524fe15efd9ea01f5fff103ec25f5a4ebc3f2fc19120f0330b8d2c5eefa1c4c280e2bd322d60ffffa0709e8d052ff001f38f8151a0ceaf90022f9046ecbff2040c8ec01d4f8c5fcf600272d164c0ad70a2ced06feef1a21a7e0cf50f5e6be5cd3273f2801e3571d1a20defa100ee2e60bf31a172dede6d22b1c4ad300d6b10df9eed62234253e33fb1b2ac5d8013bd9eaf53efbf1eae0e3c4faa906ba29f4eafdc1d226b9d6e848c0000094eff629c8f4f500fbebeef0e2f70b1dc4d11ab5131018ee2742131e0fd2fdbc27ac3415dae3df6006d6370acdf919140bf0d811a4d30541f029f3002eccfcf21ac61ce7fe3e03d2d30dffdc08e8daedf5fa54070adfdc05eb09f41ff8bf00f11642f2fcccda2e03141fecf80f15eff903e4dfd40e29de181219090725143dfcce23032ac9fdd3e3f9041248e413cb22ccc408d945fafc1ccd0ceb113af5fd
1	74	\\x113dde12141052103215f7081507e83beaea10f154f90415153208ec2fdefc6d18f76554d5ffe3cdd6111624ec18f9c3eeccfee5c6ddf8080be8eb2cddd6dbcf06fa2236da3e121004d73523fddc34c204c9f8241c1b1a1e2ceacecb183302e222cbd250ec2851e5d9f2352b18130ddadefa48cfd6fb04edfdf6f9189dbea90011f6f36a07e81e41bed503bef14044bed25fe0f1dd23f8df4a1330efda1cec11fff5f91406e1ffeef13cffccfbdf371bfcf21537ca012dcc231947430414e8090f6d081c1114d4e01513ea06ee08812ddee127ccedeb2cd7cb2008eee10fa300ec02c9fc1ccbe7abe71edce9e6f800fa25e0fa0bc63721d0eb14e6eb3eea18c8b5e5df071ec4f00f3ff0003afc0309050dea1926de9b06e317050de416added4e71ad006ec210b4bb420a8f4eb1c2dfac10e11ee00150b21c5f7d4ff192cf400fa1b151821aacc3d324a1aead34907f4ec3bf8c6fafdf71418d62f6317182937afe921fd163740fdd3e6eb582108b1cec4c3bb37f23a2a181dd6ee1a2d12e2f7
1	75	\\x0f0ebc1ee5176f331fe2040e14deeb39f61b05f15414db27e911b81247d7137fcded2330e7f01cfb15370930f547fc0bf1e8c029c9030c0f23d9f72dd5e0fec8e0e40a1ad53de21816010a1fe0df20ddcdbb27e80a0301e50300e2d33b00320724cccb3427712f14d3f2252318da0100fb070fbc08c424fbe713c723b5bae50001e6e542e2e6cd0cbbe0ffebec2b0fecd664efc8eb3fdff82d1eefea170eea0df7e52ee30efcf7c0212005d5dace0f34f7fa0911bd1c1bd8ee1723610210fd311a1e03030c09f1ea0f3aeaead4cc860ff42209ede0e82d9ddef4fdebf9fbbc0001010929d9cc14daf3eee8fd011215e2fdfbeb2200ef2f07c61f111413f101f218fd01d34ed415e8791f081006e5090430d1e6d9c1bfc5f610283ef50edce2e00be8d1cee51d2c4de0ead10df0ff0febcf120429f7f00d16acd6d4ec1109c900ed031d3e0eccdf17053b23e3dd032d1ff4f50cefe5e2270e2eed2b4942103f3af0daf8e00f3c1ee5e3edbf2b33f3e1d2cfd4d52139370dec05f5fe273231fffc
1	76	\\x0513fd2e37daaaf81f0c3d1bf0c7e5cff4deb2f0f62708ea1bfca4d633c4ce46e72424261bf33fed354718fdf0fe02f617e5cd289ac51d0df8f20522cbc902f72ee6f402e0f7ff10c9ebf2dd15e2d4c6dc00cbf50ce531e3e60d24ed3324f02c4042f40a2a421bfec3d10214c613e32700e1a91edbd1fe1e11114116e1405d00dacaf0c5fb10f500150dda1cca2607e4312627422ccadbe211100c24ec12f80716e224f21adfeaf2d437f3dadc1dd3042b2fe92b2df423be3cf2f93dce14fa1e2b12f123fce1151231c27ae7fc1b03ccd61febfd0e2f0a230c2cf12317dbf200f7f6fcf0290ce421f42ff8f308e12a1e7d0753ed203a0748e739e621d6f232fed7f6ca17ae431d25fde4ddf7f0d8efe12a462d29dce706f6efeef9e609f617d01b2324f8262cf7e0012be313d7081418de3f0beaefe502e52d5012e52735ff0000c71935fff2eb460f1bf70acb0e16df0ec2bc81eb2408caf0ec28fa37afddf4d108e0e9f9000ff7c00d0113f5e1a5cf24ea16d3ee1c2ce6f5ea27fffbccf125
1	77	\\x01eb102a2f00c0d23513190bc5c4b6bf08d9baefeb29f00e20f1b6e3f1bbd318f8322b1b37e42cec2f1a060efcf5fa0c1c03a81db0df131c1eddf1ffe7d0f0fff4100e29e405f706ca23efe4fed3eadde5f4d12611023dfdee150cfe1e22f524243ae81e165219f6c4ed1411cd0be122f1e3e90506ebef1c0607fb04eb2d2400d6d6fac2f705ecee0000da1ee41ee9cf3931211d1ac7e4f50c06fe030b0c10fbf1d700de07f80ee3cb0ae0eae228daf44224fe0d18f906ca43df1014f51a0d2d2214d3fbedd6fa0330e741f5c90428d6e80809f7ed0efd101335e20bfafd1000f3e8f3050a06bf351a2af7e4f3fe2e177f0431eb1f3c0729e4370c1ecbda1d1ef30dd415c221ff22261ff3dcecf5eae4263f27210bed093df6e029e10b18eadd341333fd270b11ece9fffb17d104e911061c1021e805f2f2282603d9f1250200fb9b231624dbe54c03050fe5c1f924e815ebc6b0012028e9fc072a0437deeb12f0dde21409ed0806d50dfc1607d0b5e31eeafad31522f0fd060aff1b2aeee610
1	78	\\x0513fd2e37daaaf81f0c3d1bf0c7e5cff4deb2f0f62708ea1bfca4d633c4ce46e72424261bf33fed354718fdf0fe02f617e5cd289ac51d0df8f20522cbc902f72ee6f402e0f7ff10c9ebf2dd15e2d4c6dc00cbf50ce531e3e60d24ed3324f02c4042f40a2a421bfec3d10214c613e32700e1a91edbd1fe1e11114116e1405d00dacaf0c5fb10f500150dda1cca2607e4312627422ccadbe211100c24ec12f80716e224f21adfeaf2d437f3dadc1dd3042b2fe92b2df423be3cf2f93dce14fa1e2b12f123fce1151231c27ae7fc1b03ccd61febfd0e2f0a230c2cf12317dbf200f7f6fcf0290ce421f42ff8f308e12a1e7d0753ed203a0748e739e621d6f232fed7f6ca17ae431d25fde4ddf7f0d8efe12a462d29dce706f6efeef9e609f617d01b2324f8262cf7e0012be313d7081418de3f0beaefe502e52d5012e52735ff0000c71935fff2eb460f1bf70acb0e16df0ec2bc81eb2408caf0ec28fa37afddf4d108e0e9f9000ff7c00d0113f5e1a5cf24ea16d3ee1c2ce6f5ea27fffbccf125
\.


--
-- Data for Name: widenings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.widenings (target, tx, widened) FROM stdin;
p-ab2e8dc77ee4b936	1798755195088799	t
\.


--
-- Data for Name: withdrawals; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.withdrawals (entry, source, scope, tx, withdrawn) FROM stdin;
f47c5247a15d4ea80ed4f085	s-cf78607fd01da478	j-d2917958ebab438a	1798755194612241	t
\.


--
-- Name: vector_models_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.vector_models_id_seq', 1, true);


--
-- Name: absences absences_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.absences
    ADD CONSTRAINT absences_pkey PRIMARY KEY (source, tx);


--
-- Name: advice advice_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.advice
    ADD CONSTRAINT advice_pkey PRIMARY KEY (item);


--
-- Name: attributions attributions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.attributions
    ADD CONSTRAINT attributions_pkey PRIMARY KEY (source, scope);


--
-- Name: belief_terms belief_terms_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.belief_terms
    ADD CONSTRAINT belief_terms_pkey PRIMARY KEY (term, item);


--
-- Name: bookmarks bookmarks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.bookmarks
    ADD CONSTRAINT bookmarks_pkey PRIMARY KEY (uri);


--
-- Name: deliveries deliveries_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);


--
-- Name: erasures erasures_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (inside, kind, digest, tx);


--
-- Name: evidence evidence_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.evidence
    ADD CONSTRAINT evidence_pkey PRIMARY KEY (id);


--
-- Name: feedback feedback_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.feedback
    ADD CONSTRAINT feedback_pkey PRIMARY KEY (item, tx, scope);


--
-- Name: file_stamps file_stamps_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.file_stamps
    ADD CONSTRAINT file_stamps_pkey PRIMARY KEY (uri);


--
-- Name: imported_evidence imported_evidence_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.imported_evidence
    ADD CONSTRAINT imported_evidence_pkey PRIMARY KEY (evidence);


--
-- Name: imported_snapshots imported_snapshots_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.imported_snapshots
    ADD CONSTRAINT imported_snapshots_pkey PRIMARY KEY (snapshot);


--
-- Name: inconsistencies inconsistencies_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.inconsistencies
    ADD CONSTRAINT inconsistencies_pkey PRIMARY KEY (id);


--
-- Name: item_terms item_terms_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.item_terms
    ADD CONSTRAINT item_terms_pkey PRIMARY KEY (item);


--
-- Name: items items_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_id_key UNIQUE (id);


--
-- Name: items items_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.items
    ADD CONSTRAINT items_pkey PRIMARY KEY (number);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (snapshot);


--
-- Name: judgements judgements_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.judgements
    ADD CONSTRAINT judgements_pkey PRIMARY KEY (question, first, second);


--
-- Name: labels labels_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.labels
    ADD CONSTRAINT labels_pkey PRIMARY KEY (evidence, type, key);


--
-- Name: links links_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (first, second);


--
-- Name: model_readings model_readings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.model_readings
    ADD CONSTRAINT model_readings_pkey PRIMARY KEY (passage);


--
-- Name: moves moves_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.moves
    ADD CONSTRAINT moves_pkey PRIMARY KEY (evidence, tx);


--
-- Name: project_aliases project_aliases_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.project_aliases
    ADD CONSTRAINT project_aliases_pkey PRIMARY KEY (path, remote, folder, worktree, born);


--
-- Name: projects projects_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);


--
-- Name: purged_beliefs purged_beliefs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.purged_beliefs
    ADD CONSTRAINT purged_beliefs_pkey PRIMARY KEY (digest);


--
-- Name: refresh_turns refresh_turns_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.refresh_turns
    ADD CONSTRAINT refresh_turns_pkey PRIMARY KEY (source);


--
-- Name: remarks remarks_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.remarks
    ADD CONSTRAINT remarks_pkey PRIMARY KEY (item, passage);


--
-- Name: rereadings rereadings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.rereadings
    ADD CONSTRAINT rereadings_pkey PRIMARY KEY (source);


--
-- Name: rulings rulings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.rulings
    ADD CONSTRAINT rulings_pkey PRIMARY KEY (first, second, tx);


--
-- Name: runs runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (tx);


--
-- Name: shares shares_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.shares
    ADD CONSTRAINT shares_pkey PRIMARY KEY (item, author, scope);


--
-- Name: sightings sightings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sightings
    ADD CONSTRAINT sightings_pkey PRIMARY KEY (item, scope, type, name, tx);


--
-- Name: signs_by_scope signs_by_scope_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.signs_by_scope
    ADD CONSTRAINT signs_by_scope_pkey PRIMARY KEY (model, scope, item) INCLUDE (signs);


--
-- Name: snapshots snapshots_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (id);


--
-- Name: source_names source_names_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.source_names
    ADD CONSTRAINT source_names_pkey PRIMARY KEY (name, relation, snapshot);


--
-- Name: sources sources_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sources
    ADD CONSTRAINT sources_pkey PRIMARY KEY (id);


--
-- Name: status_changes status_changes_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.status_changes
    ADD CONSTRAINT status_changes_pkey PRIMARY KEY (evidence, tx);


--
-- Name: term_counts term_counts_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.term_counts
    ADD CONSTRAINT term_counts_pkey PRIMARY KEY (term);


--
-- Name: timeline timeline_id_source_scope_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.timeline
    ADD CONSTRAINT timeline_id_source_scope_key UNIQUE (id, source, scope);


--
-- Name: timeline timeline_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.timeline
    ADD CONSTRAINT timeline_pkey PRIMARY KEY (number);


--
-- Name: token_use token_use_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.token_use
    ADD CONSTRAINT token_use_pkey PRIMARY KEY (token);


--
-- Name: tokens tokens_hash_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);


--
-- Name: tokens tokens_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);


--
-- Name: traces traces_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.traces
    ADD CONSTRAINT traces_pkey PRIMARY KEY (scope, type, name);


--
-- Name: tracking tracking_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tracking
    ADD CONSTRAINT tracking_pkey PRIMARY KEY (source, tx);


--
-- Name: transactions transactions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.transactions
    ADD CONSTRAINT transactions_pkey PRIMARY KEY (id);


--
-- Name: undoings undoings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.undoings
    ADD CONSTRAINT undoings_pkey PRIMARY KEY (undone);


--
-- Name: unheard unheard_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.unheard
    ADD CONSTRAINT unheard_pkey PRIMARY KEY (passage);


--
-- Name: unlearnt unlearnt_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.unlearnt
    ADD CONSTRAINT unlearnt_pkey PRIMARY KEY (scope, session);


--
-- Name: unread_sessions unread_sessions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.unread_sessions
    ADD CONSTRAINT unread_sessions_pkey PRIMARY KEY (session);


--
-- Name: unreconciled unreconciled_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.unreconciled
    ADD CONSTRAINT unreconciled_pkey PRIMARY KEY (item);


--
-- Name: validations validations_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.validations
    ADD CONSTRAINT validations_pkey PRIMARY KEY (file, entry);


--
-- Name: vector_models vector_models_name_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.vector_models
    ADD CONSTRAINT vector_models_name_key UNIQUE (name);


--
-- Name: vector_models vector_models_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.vector_models
    ADD CONSTRAINT vector_models_pkey PRIMARY KEY (id);


--
-- Name: vector_signs vector_signs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.vector_signs
    ADD CONSTRAINT vector_signs_pkey PRIMARY KEY (model, item);


--
-- Name: vectors vectors_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.vectors
    ADD CONSTRAINT vectors_pkey PRIMARY KEY (model, item);


--
-- Name: widenings widenings_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.widenings
    ADD CONSTRAINT widenings_pkey PRIMARY KEY (target, tx);


--
-- Name: withdrawals withdrawals_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.withdrawals
    ADD CONSTRAINT withdrawals_pkey PRIMARY KEY (entry, source, scope, tx);


--
-- Name: evidence_by_item; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX evidence_by_item ON public.evidence USING btree (item, scope);


--
-- Name: evidence_by_passage; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX evidence_by_passage ON public.evidence USING btree (passage) WHERE (passage IS NOT NULL);


--
-- Name: evidence_by_scope; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX evidence_by_scope ON public.evidence USING btree (scope);


--
-- Name: evidence_by_source; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX evidence_by_source ON public.evidence USING btree (source, "position");


--
-- Name: evidence_by_tx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX evidence_by_tx ON public.evidence USING btree (tx);


--
-- Name: evidence_without_turns; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX evidence_without_turns ON public.evidence USING btree (scope, kind) WHERE ("position" IS NULL);


--
-- Name: inconsistencies_by_belief; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX inconsistencies_by_belief ON public.inconsistencies USING btree (belief);


--
-- Name: inconsistencies_by_challenger; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX inconsistencies_by_challenger ON public.inconsistencies USING btree (challenger);


--
-- Name: keywords; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX keywords ON public.item_terms USING gin (array_to_tsvector(string_to_array(terms, ' '::text))) WITH (gin_pending_list_limit='128');


--
-- Name: labels_by_key; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX labels_by_key ON public.labels USING btree (type, key);


--
-- Name: links_by_second; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX links_by_second ON public.links USING btree (second);


--
-- Name: model_calls_by_time; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX model_calls_by_time ON public.model_calls USING btree (at);


--
-- Name: model_claims_once; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX model_claims_once ON public.model_claims USING btree (source, passage, md5(content));


--
-- Name: moves_by_passage; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX moves_by_passage ON public.moves USING btree (passage) WHERE (passage IS NOT NULL);


--
-- Name: rule_files; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX rule_files ON public.sources USING btree (id) WHERE (type = 'rule_file'::text);


--
-- Name: sightings_by_scope; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sightings_by_scope ON public.sightings USING btree (scope, tx);


--
-- Name: signs_by_scope_by_item; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX signs_by_scope_by_item ON public.signs_by_scope USING btree (item);


--
-- Name: snapshots_by_source; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX snapshots_by_source ON public.snapshots USING btree (source, tx);


--
-- Name: source_names_by_snapshot; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX source_names_by_snapshot ON public.source_names USING btree (snapshot);


--
-- Name: sources_by_uri; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX sources_by_uri ON public.sources USING btree (uri);


--
-- Name: standing_evidence; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX standing_evidence ON public.evidence USING btree (scope, kind, id) WHERE (("position" IS NULL) AND ((origin = 'user'::text) OR (kind = ANY (ARRAY['rule'::text, 'preference'::text, 'decision'::text]))));


--
-- Name: status_changes_by_successor; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX status_changes_by_successor ON public.status_changes USING btree (successor) WHERE (successor IS NOT NULL);


--
-- Name: status_changes_by_tx; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX status_changes_by_tx ON public.status_changes USING btree (tx);


--
-- Name: timeline_by_alias; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX timeline_by_alias ON public.timeline USING btree (alias);


--
-- Name: timeline_by_scope; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX timeline_by_scope ON public.timeline USING btree (scope, kind, date);


--
-- Name: timeline_by_session; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX timeline_by_session ON public.timeline USING btree (session, kind, date);


--
-- Name: vector_signs_1; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX vector_signs_1 ON public.vector_signs USING hnsw (((signs)::bit(384)) public.bit_hamming_ops) WHERE (model = 1);


--
-- Name: evidence by_scope; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER by_scope AFTER INSERT OR UPDATE OF item, scope ON public.evidence FOR EACH ROW EXECUTE FUNCTION public.follow_evidence();


--
-- Name: vector_signs by_scope; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER by_scope AFTER INSERT OR DELETE ON public.vector_signs FOR EACH ROW EXECUTE FUNCTION public.follow_signs();


--
-- Name: absences insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.absences FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: attributions insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.attributions FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: erasures insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.erasures FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: evidence insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.evidence FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: feedback insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.feedback FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: inconsistencies insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.inconsistencies FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: items insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.items FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: judgements insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.judgements FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: labels insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.labels FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: links insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.links FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: model_claims insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.model_claims FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: moves insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.moves FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: project_aliases insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.project_aliases FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: projects insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.projects FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: remarks insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.remarks FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: rulings insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.rulings FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: runs insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.runs FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: shares insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.shares FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: sightings insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.sightings FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: snapshots insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.snapshots FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: source_names insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.source_names FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: sources insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.sources FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: status_changes insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.status_changes FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: timeline insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.timeline FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: tracking insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.tracking FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: transactions insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.transactions FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: undoings insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.undoings FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: validations insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.validations FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: widenings insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.widenings FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- Name: withdrawals insert_only; Type: TRIGGER; Schema: public; Owner: -
--

CREATE TRIGGER insert_only BEFORE DELETE OR UPDATE ON public.withdrawals FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unless_erasing();


--
-- PostgreSQL database dump complete
--


