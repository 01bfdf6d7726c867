CREATE TABLE parcels (parcel_number BIGINT, sender_address STRING, receiver_address STRING, declared_weight BIGINT, measured_weight BIGINT, courier_name STRING);
CREATE TABLE couriers (courier_name STRING, depot_address STRING, vehicle_plate STRING, licence_expiry STRING, preferred_district STRING, telephone STRING);

-- What followed the star gets a line of its own
SELECT * FROM parcels WHERE declared_weight > 0;
SELECT *, measured_weight - declared_weight AS excess FROM parcels;
SELECT p.*, c.* FROM parcels p JOIN couriers c ON p.courier_name = c.courier_name;

-- The list does not hang at the far right
INSERT OVERWRITE TABLE archive.parcels_of_the_year PARTITION (ds = '2024') SELECT * FROM parcels;
SELECT ROW_NUMBER() OVER (ORDER BY parcel_number) AS place, p.*
FROM parcels p;

SELECT * -- all of it
FROM parcels;
